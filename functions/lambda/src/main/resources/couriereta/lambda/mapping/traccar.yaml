# Positions that a Traccar server forwards as JSON, over HTTP or to Kafka.
# Its Kafka key is the server's own number for the device, so the device's identifier comes first.
schemas:
  - name: traccar
    when: /position/fixTime
    driver_id: [/device/uniqueId, $key]
    timestamp: /position/fixTime
    lat: /position/latitude
    lon: /position/longitude
    speed: {path: /position/speed, unit: knots}
    heading: /position/course
    accuracy: /position/accuracy
    battery: /position/attributes/batteryLevel
