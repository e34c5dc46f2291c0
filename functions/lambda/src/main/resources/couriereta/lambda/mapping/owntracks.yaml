# OwnTracks' location messages. tid comes last: by default it is two letters, which phones may share.
schemas:
  - name: owntracks
    when: {path: /_type, equals: location}
    driver_id: [$key, $header.X-Limit-U, /topic, /tid]
    timestamp: /tst
    lat: /lat
    lon: /lon
    speed: /vel
    heading: /cog
    accuracy: /acc
    battery: /batt
