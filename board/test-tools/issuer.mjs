// The OpenID Connect issuer of the board's tests: oidc-provider with its defaults, and pages that load nothing.
// Usage: node issuer.mjs PRIVATE_JWK
// It prints its two addresses, answers each command with one line, and lives as long as its standard input.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import MemoryAdapter from 'oidc-provider/lib/adapters/memory_adapter.js';

const PASSWORD = 'correct horse';
const PROGRAM_SCOPES = 'courier-eta/read payroll/read';
const LOGIN_FORM = `<form method="post"><input name="login"><input name="password" type="password">
  <button id="log-in">Log in</button><button id="cancel" name="cancel" value="yes">Cancel</button></form>`;
const CONSENT_FORM = '<form method="post"><button id="consent">Allow</button></form>';

// oidc-provider's notices would be taken for answers.
console.info = console.error;

// As at Cognito, the token endpoint is not at the issuer's origin.
const servers = [createServer(), createServer()];
await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
const [issuer, tokenOrigin] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);

const grants = new Set();
const traits = new Set();
let tokenSeconds = 3600;
let board;

const provider = new Provider(issuer, {
  adapter: (model) => new MemoryAdapter(model),
  jwks: { keys: [JSON.parse(process.argv[2])] },
  cookies: { keys: ['for tests'] },
  findAccount: (ctx, accountId) => ({ accountId, claims: () => ({ sub: accountId, name: `Dispatcher ${accountId}` }) }),
  // As Microsoft, Google and Keycloak do, it puts the profile into the ID token.
  claims: { openid: ['sub'], profile: ['name'] },
  conformIdTokenClaims: false,
  clientBasedCORS: (ctx, origin) => origin === new URL(board).origin,
  issueRefreshToken: (ctx, client, code) =>
    client.grantTypeAllowed('refresh_token') && (code.scopes.has('offline_access') || traits.has('unasked-refresh')),
  renderError: (ctx, error) => (ctx.body = error),
  ttl: {
    AccessToken: () => tokenSeconds,
    ClientCredentials: () => tokenSeconds,
    IdToken: () => tokenSeconds,
    ...Object.fromEntries(['Grant', 'Interaction', 'RefreshToken', 'Session'].map((model) => [model, 86_400])),
  },
  features: {
    devInteractions: { enabled: false },
    revocation: { enabled: true },
    clientCredentials: { enabled: true },
    resourceIndicators: { getResourceServerInfo: (ctx, audience) => ({ audience, scope: PROGRAM_SCOPES, accessTokenFormat: 'jwt' }) },
    rpInitiatedLogout: {
      logoutSource: (ctx, form) =>
        (ctx.body = `${form}<button id="log-out" form="op.logoutForm" name="logout" value="yes">Log out</button>`),
      postLogoutSuccessSource: (ctx) => (ctx.body = 'Logged out'),
    },
  },
});

provider.use(async (ctx, next) => {
  if (traits.has('hanging')) await new Promise(() => {});
  if (traits.has('down')) return void (ctx.status = 503);
  if (ctx.path.startsWith('/interaction/')) return interact(ctx);
  if (ctx.path === '/logout') return logOutAsCognito(ctx);
  await next();
  if (ctx.oidc?.route !== 'discovery') return;
  ctx.body.token_endpoint = `${tokenOrigin}/token`;
  if (traits.has('no-end-session')) delete ctx.body.end_session_endpoint;
});

async function interact(ctx) {
  const { prompt, session, params, grantId } = await provider.interactionDetails(ctx.req, ctx.res);
  const finish = async (result) => ctx.redirect(await provider.interactionResult(ctx.req, ctx.res, result));
  const form = new URLSearchParams(await text(ctx.req));
  if (form.has('cancel')) return finish({ error: 'access_denied', error_description: 'The user cancelled.' });
  if (prompt.name === 'login') {
    if (form.get('password') === PASSWORD) return finish({ login: { accountId: form.get('login') } });
    ctx.body = LOGIN_FORM;
  } else if (ctx.method === 'GET') {
    ctx.body = CONSENT_FORM;
  } else {
    const grant =
      (await provider.Grant.find(grantId)) ??
      new provider.Grant({ accountId: session.accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grants.add(await grant.save());
    return finish({ consent: { grantId: grant.jti } });
  }
}

/** What Cognito's manual says of /logout: it takes client_id and a registered logout_uri. */
async function logOutAsCognito(ctx) {
  const client = await provider.Client.find(ctx.query.client_id);
  ctx.assert(client?.postLogoutRedirectUriAllowed(ctx.query.logout_uri), 400);
  await (await provider.Session.get(ctx)).destroy();
  ctx.redirect(ctx.query.logout_uri);
}

const commands = {
  register(clientId, address, ...grantTypes) {
    board = address;
    return new MemoryAdapter('Client').upsert(clientId, {
      client_id: clientId,
      token_endpoint_auth_method: 'none',
      grant_types: grantTypes,
      redirect_uris: [address],
      post_logout_redirect_uris: [address],
    });
  },
  program: (clientId, secret) =>
    new MemoryAdapter('Client').upsert(clientId, {
      client_id: clientId,
      client_secret: secret,
      grant_types: ['client_credentials'],
      response_types: [],
      redirect_uris: [],
    }),
  lifetime: (seconds) => (tokenSeconds = Number(seconds)),
  revoke: () => Promise.all([...grants].map((id) => provider.Grant.adapter.destroy(id))),
  add: (trait) => traits.add(trait),
  remove: (trait) => traits.delete(trait),
};

servers.forEach((server) => server.on('request', provider.callback()));
console.log(`${issuer}\n${tokenOrigin}`);
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = line.split(' ');
  await commands[name](...values);
  console.log('ok');
}
process.exit();
