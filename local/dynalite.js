// The local stack's DynamoDB. Usage: node dynalite.js HOST PORT
// It answers each command with one line, and lives exactly as long as its standard input.
const dynalite = require('dynalite')
const readline = require('node:readline')

const server = dynalite({ createTableMs: 0, deleteTableMs: 0 })
let paused = false

// Node drops a connection after five idle seconds, and the client's next write on it would fail.
server.keepAliveTimeout = 0
server.on('connection', socket => paused && socket.destroy())
server.on('error', error => console.log(error.code ?? error.message))
server.listen(Number(process.argv[3]), process.argv[2], () => console.log(server.address().port))

readline
  .createInterface({ input: process.stdin })
  .on('line', command => {
    paused = command === 'pause'
    if (paused) server.closeAllConnections()
    console.log('ok')
  })
  .on('close', () => process.exit())

// Ctrl-C reaches the whole process group, and the parent decides in which order things stop.
process.on('SIGINT', () => {})

// dynalite rethrows when a client hangs up in the middle of a request.
process.on('uncaughtException', error => {
  if (error.code !== 'ECONNRESET') throw error
})
