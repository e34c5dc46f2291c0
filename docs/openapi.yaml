openapi: 3.1.0
info:
  title: The API of courier-eta's dispatch board
  version: "1"
  description: |
    The active deliveries and the open incidents of one stage. Times are ISO 8601 in UTC. A field without a value is left out,
    and later releases may add fields and values.

    **Check `alerts` in every answer.** During an outage most requests still get status 200, with the last good reading.
servers:
  - url: http://127.0.0.1:8080
    description: The commands `board`, `demo` and `pilot`. For the hosted board, use the stack's output `BoardUrl`.
security:
  - program: [courier-eta/read]
  - dispatcher: []
  - {}

paths:
  /api/deliveries:
    get:
      operationId: listDeliveries
      summary: The active deliveries
      description: |
        Without `limit` and `cursor`, the answer is the board's whole list, worst first, with its totals. With either, it is one page.
        A filter that is empty admits everything. Any other parameter is refused.
      parameters:
        - name: q
          in: query
          description: |
            A part of the id of a delivery, an order or a courier, in any case. In the `unlisted_zones` of a list, only a whole id is found.
          schema: {type: string}
        - $ref: "#/components/parameters/zone"
        - $ref: "#/components/parameters/client"
        - name: level
          in: query
          description: Repeat it, or use commas. `ok` leaves out the rows without an ETA.
          schema: {type: array, items: {$ref: "#/components/schemas/Level"}}
        - name: status
          in: query
          description: Repeat it, or use commas. `on_time` leaves out the rows without an ETA.
          schema: {type: array, items: {$ref: "#/components/schemas/SlaStatus"}}
        - name: signal
          in: query
          description: Repeat it, or use commas.
          schema: {type: array, items: {$ref: "#/components/schemas/Signal"}}
        - name: planned
          in: query
          description: With `true`, the planned stops are listed instead of the others.
          schema: {type: boolean, default: false}
        - name: limit
          in: query
          description: The most deliveries on one page. A request with only a `cursor` gets 500.
          schema: {type: integer, minimum: 1, maximum: 1000}
        - name: cursor
          in: query
          description: The `next_cursor` of the page before, or empty for the first page. Send the same filters with it.
          schema: {type: string}
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200":
          description: The list, or a page.
          content:
            application/json:
              schema:
                anyOf:
                  - $ref: "#/components/schemas/DeliveryList"
                  - $ref: "#/components/schemas/DeliveryPage"
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/NotSignedIn"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Throttled"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/IssuerDown"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/delivery:
    get:
      operationId: getDelivery
      summary: One delivery, with its causes and advice, or how it ended
      parameters:
        - {name: id, in: query, required: true, description: The delivery's id., schema: {type: string}}
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200":
          description: The delivery.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Answer"
                  - $ref: "#/components/schemas/Detail"
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/NotSignedIn"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Throttled"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/IssuerDown"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/finished:
    get:
      operationId: findFinished
      summary: The deliveries with an id that have finished in the last day
      parameters:
        - {name: q, in: query, required: true, description: "The whole id of a delivery or an order, in any case.", schema: {type: string}}
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200":
          description: The matches. A delivery that has been reopened is not among them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FinishedList"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/NotSignedIn"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Throttled"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/IssuerDown"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/incidents:
    get:
      operationId: listIncidents
      summary: The open incidents
      description: An incident passes a filter if any of its stops does. Any other parameter is refused.
      parameters:
        - $ref: "#/components/parameters/zone"
        - $ref: "#/components/parameters/client"
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200":
          description: The incidents.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IncidentList"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/NotSignedIn"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/Throttled"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/IssuerDown"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/incident:
    get:
      operationId: getIncident
      summary: One open incident, with its courier's whole day
      parameters:
        - {name: id, in: query, required: true, description: The incident's id., schema: {type: string}}
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200":
          description: The incident.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CourierDay"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/NotSignedIn"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Throttled"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/IssuerDown"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /api/actions:
    post:
      operationId: actOnIncident
      summary: Take, snooze or add a note to an incident
      description: Only a dispatcher can act, with their ID token. A program's token is refused.
      security:
        - dispatcher: []
        - {}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ActionRequest"}
      responses:
        "200":
          description: It is stored, or things were already as asked.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ActionResult"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/NotSignedIn"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: Nothing was done, because somebody else owns the incident or it takes no more notes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ActionResult", required: [error]}
        "413":
          description: The body is over 16,384 characters.
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "415":
          description: The board has no sign-in, and the body was not sent as `application/json`.
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "429": {$ref: "#/components/responses/Throttled"}
        "500": {$ref: "#/components/responses/Failed"}
        "502": {$ref: "#/components/responses/IssuerDown"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  securitySchemes:
    program:
      type: oauth2
      description: A program's client credentials. The token may only read. With your own issuer, the scope can have another name.
      flows:
        clientCredentials:
          tokenUrl: https://login.example.com/oauth2/token
          scopes:
            courier-eta/read: Read the deliveries and the incidents.
    dispatcher:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: The token of somebody who has signed in to the page. A board without sign-in listens on loopback only, and takes no token.

  parameters:
    zone:
      name: zone
      in: query
      description: A zone's exact name. Repeat it for several.
      schema: {type: array, items: {type: string}}
    client:
      name: client
      in: query
      description: A client's exact name. Repeat it for several.
      schema: {type: array, items: {type: string}}
    Prefer:
      name: Prefer
      in: header
      description: With `wait=0`, the server answers from the reading that it has, even while it makes a newer one.
      schema: {type: string, enum: [wait=0]}

  responses:
    BadRequest:
      description: A parameter or a field is unknown, missing or wrong.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotSignedIn:
      description: The token is missing, is not valid, has expired, or is for another application.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Forbidden:
      description: A program's token lacks the scope or tries to write; or a board without sign-in was asked under another host name or by another site.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotFound:
      description: Nothing has this id, or it closed too long ago.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Throttled:
      description: The hosted board got over 50 requests a second. Wait, and ask again.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Failed:
      description: The server has failed, and its log says why.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    IssuerDown:
      description: The issuer's keys cannot be read, so the token cannot be checked.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Unavailable:
      description: DynamoDB cannot be read or written and no earlier reading can stand in, or the hosted board is busy. Wait, and ask again.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}

  schemas:
    Error:
      type: object
      minProperties: 1
      properties:
        error: {type: string, description: A sentence for people.}
        message: {type: string, description: "In place of `error`, when API Gateway answers for the hosted board."}

    Time: {type: string, format: date-time}
    Count: {type: integer, minimum: 0}
    Ids: {type: array, items: {type: string}}
    Position:
      description: Latitude, then longitude.
      type: array
      items: {type: number}
      minItems: 2
      maxItems: 2
    Level: {type: string, enum: [ok, medium, high, critical]}
    SlaStatus:
      type: string
      enum: [on_time, at_risk, late]
      description: It is `late` once the promise has passed without an arrival in time.
    Signal:
      type: string
      enum: [live, stale, lost, faulty, none]
      description: How far the courier's position can be trusted. With `none` there is no ETA.
    StopType: {type: string, enum: [dropoff, pickup]}
    ActionKind: {type: string, enum: [take, release, snooze, unsnooze, note]}

    Answer:
      description: What every reading says of how far to trust it.
      type: object
      required: [alerts, read_at, now, next_read_in_ms, page]
      properties:
        alerts: {type: array, items: {$ref: "#/components/schemas/Alert"}, description: The page's banners. It is empty when all is well.}
        read_at: {$ref: "#/components/schemas/Time", description: When the tables were read.}
        now: {$ref: "#/components/schemas/Time", description: The server's time.}
        next_read_in_ms: {$ref: "#/components/schemas/Count", description: When it is worth asking for the same thing again.}
        page: {$ref: "#/components/schemas/BoardSettings"}
    Alert:
      type: object
      required: [code, title, detail, since_label]
      properties:
        code:
          type: string
          enum: [database, feed, silence, refresh, doubt, watch, unreadable]
          description: With `database` or `feed`, the ETAs do not follow the couriers. With `unreadable`, rows are missing.
        title: {type: string}
        detail: {type: string}
        since: {$ref: "#/components/schemas/Time", description: When the part that is down last worked.}
        since_label: {type: string, description: What happened at `since`.}
    BoardSettings:
      description: What the board's web page needs to know. It has nothing to do with paging.
      type: object
      required: [label, high_over_minutes, critical_over_minutes, most_listed]
      properties:
        label: {type: string, description: Names the source of the data.}
        tiles:
          type: object
          required: [url, attribution]
          properties:
            url: {type: string}
            attribution: {type: string}
        high_over_minutes: {type: number}
        critical_over_minutes: {type: number}
        most_listed: {$ref: "#/components/schemas/Count", description: The most deliveries in one list.}

    Delivery:
      description: A row of the table `delivery_etas`. Of a delivery that has finished, only the ids, the zone, the client and the promises may be left.
      type: object
      required: [delivery_id, zone, client_b2b, promised_eta]
      properties:
        delivery_id: {type: string}
        order_id: {type: string}
        driver_id: {type: string, description: "The courier who is followed, else the assigned one."}
        zone: {type: string}
        client_b2b: {type: string}
        promised_eta: {$ref: "#/components/schemas/Time"}
        first_promised_eta: {$ref: "#/components/schemas/Time", description: Once the promise has changed.}
        window_start: {$ref: "#/components/schemas/Time"}
        time_zone: {type: string}
        stop_type: {$ref: "#/components/schemas/StopType"}
        attempt: {type: integer, minimum: 1}
        planned: {type: boolean, description: "The stop is not yet today's work, and has no ETA."}
        calculated_at: {$ref: "#/components/schemas/Time"}
        is_at_risk: {type: boolean}
        risk_level: {$ref: "#/components/schemas/Level"}
        minutes_over_sla: {type: number, minimum: 0, description: "The arrival minus the promise; without an ETA, the time since the promise."}
        sla_status: {$ref: "#/components/schemas/SlaStatus"}
        signal: {$ref: "#/components/schemas/Signal"}
        problem: {type: string, examples: [bad_destination, two_devices, clock, poor_gps]}
        stop_status: {type: string, enum: [queued, next, arrived, departed]}
        arrived_at: {$ref: "#/components/schemas/Time"}
        departed_at: {$ref: "#/components/schemas/Time"}
        estimated_arrival: {$ref: "#/components/schemas/Time", description: "After an arrival, read `arrived_at`."}
        announced_arrival: {$ref: "#/components/schemas/Time", description: The arrival that the event `eta_changed` last gave.}
        model: {type: string, examples: ["0a7597d6"], description: The id of the model that made the ETA. It is absent if none did.}
        arrival_earliest: {$ref: "#/components/schemas/Time", description: The start of an 80% range.}
        arrival_latest: {$ref: "#/components/schemas/Time", description: The end of that range.}
        late_probability: {type: number, minimum: 0, maximum: 1}
        eta_minutes: {type: integer, description: As of `calculated_at`.}
        distance_km: {type: string, examples: ["2.51"]}
        speed_kmh: {type: string, examples: ["25.0"]}
        event_time: {type: integer, format: int64, description: "The time of the courier's fix, in epoch milliseconds."}
        lat: {type: number, description: Of that fix.}
        lon: {type: number, description: Of that fix.}
        current_stop: {type: string, description: The stop that the courier is at or heading for.}
        stops_ahead: {$ref: "#/components/schemas/Count", description: "The doors before this one, as of `calculated_at`."}
        standing_since: {$ref: "#/components/schemas/Time"}
        revision: {type: integer, format: int64, description: For the table's own use.}
        ttl: {type: integer, format: int64, description: For the table's own use.}
        risk_zone: {type: string, description: For the table's own use.}
        risk_minutes: {type: integer, description: For the table's own use.}
    ActiveDelivery:
      allOf:
        - $ref: "#/components/schemas/Delivery"
        - required: [calculated_at, is_at_risk, risk_level, minutes_over_sla, sla_status, signal]

    DeliveryPage:
      allOf:
        - $ref: "#/components/schemas/Answer"
        - $ref: "#/components/schemas/Listed"
      properties:
        next_cursor: {type: string, description: "It is absent on the last page, and only there. Any page may be short or empty."}
    Listed:
      type: object
      required: [deliveries, destinations, finished]
      properties:
        deliveries: {type: array, items: {$ref: "#/components/schemas/ActiveDelivery"}}
        destinations:
          description: By delivery. Bad ones are left out.
          type: object
          additionalProperties: {$ref: "#/components/schemas/Position"}
        finished: {$ref: "#/components/schemas/Ids", description: "The listed deliveries whose order has gone, and whose row is about to."}
    DeliveryList:
      allOf:
        - $ref: "#/components/schemas/Answer"
        - $ref: "#/components/schemas/Listed"
      required: [active, totals, zones, clients, unlisted_zones, choices, outside, outside_count, worse_at, time_zones, position_times, areas]
      properties:
        active: {$ref: "#/components/schemas/Count", description: "The fleet's deliveries before filtering, without the planned ones."}
        totals: {$ref: "#/components/schemas/Totals", description: Only the filters `zone` and `client` narrow them.}
        zones: {type: array, items: {$ref: "#/components/schemas/Totals"}, description: The lowest share on time is first. Only `client` narrows them.}
        clients: {type: array, items: {$ref: "#/components/schemas/Totals"}, description: The lowest share on time is first. Only `zone` narrows them.}
        unlisted_zones:
          $ref: "#/components/schemas/Ids"
          description: The zones that did not fit in the list. They are in the totals, but not in `deliveries`. Ask for them by name, or walk the pages.
        choices: {$ref: "#/components/schemas/Choices"}
        outside:
          description: Up to 20 deliveries that `q` finds and the other filters hide. An exact match is first.
          type: array
          maxItems: 20
          items: {$ref: "#/components/schemas/ActiveDelivery"}
        outside_count: {$ref: "#/components/schemas/Count", description: How many of those there are in all.}
        worse_at:
          description: By delivery, when its level rose, if that was in the last minute.
          type: object
          additionalProperties: {$ref: "#/components/schemas/Time"}
        time_zones: {type: object, additionalProperties: {type: string}, description: "By delivery, for those that have one."}
        position_times:
          description: By courier, the time of the newest fix. A later stop's row may hold an older one.
          type: object
          additionalProperties: {$ref: "#/components/schemas/Time"}
        areas: {type: array, items: {$ref: "#/components/schemas/ZoneArea"}}
    Totals:
      type: object
      required: [deliveries, on_time, no_eta, savable, silent, levels, planned]
      properties:
        name: {type: string, description: Of the zone or the client.}
        deliveries: {$ref: "#/components/schemas/Count"}
        on_time: {$ref: "#/components/schemas/Count"}
        no_eta: {$ref: "#/components/schemas/Count", description: These are never on time or `ok`.}
        savable: {$ref: "#/components/schemas/Count", description: "At risk, with the promise still ahead."}
        silent: {$ref: "#/components/schemas/Count", description: "With an ETA, but without a live signal."}
        levels: {$ref: "#/components/schemas/LevelCounts"}
        planned: {$ref: "#/components/schemas/Count", description: These are in none of the other counts.}
    Choices:
      description: How many deliveries each of the page's buttons would list, with the other filters as they are.
      type: object
      required: [levels, no_eta, savable, silent]
      properties:
        levels: {$ref: "#/components/schemas/LevelCounts"}
        no_eta: {$ref: "#/components/schemas/Count"}
        savable: {$ref: "#/components/schemas/Count"}
        silent: {$ref: "#/components/schemas/Count"}
    LevelCounts:
      type: object
      required: [ok, medium, high, critical]
      properties:
        ok: {$ref: "#/components/schemas/Count"}
        medium: {$ref: "#/components/schemas/Count"}
        high: {$ref: "#/components/schemas/Count"}
        critical: {$ref: "#/components/schemas/Count"}
    ZoneArea:
      description: Where a zone lies, as far as its destinations tell.
      type: object
      required: [zone, centre, outline]
      properties:
        zone: {type: string}
        centre: {$ref: "#/components/schemas/Position"}
        outline: {type: array, items: {$ref: "#/components/schemas/Position"}}

    Detail:
      type: object
      required: [delivery, finished, route, causes]
      properties:
        delivery: {$ref: "#/components/schemas/Delivery"}
        finished: {type: boolean, description: The delivery is no longer active.}
        closed: {$ref: "#/components/schemas/Closed"}
        destination: {$ref: "#/components/schemas/Position", description: "It is absent if it is bad, or the delivery has finished."}
        time_zone: {type: string}
        courier: {$ref: "#/components/schemas/Courier"}
        route: {type: array, items: {$ref: "#/components/schemas/Stop"}, description: The courier's stops in order.}
        causes: {type: array, items: {$ref: "#/components/schemas/Cause"}}
        rescues:
          description: Only of a stop that is at risk and not yet reached. The best is first, and it is empty if nothing helps.
          type: array
          items: {$ref: "#/components/schemas/Advice"}
        no_helper:
          type: string
          enum: [holder_not_located, order_partly_fetched, nobody_live]
          description: Why no other courier could be tried.
    Courier:
      description: The newest position of the courier.
      type: object
      required: [position, position_at]
      properties:
        position: {$ref: "#/components/schemas/Position"}
        position_at: {$ref: "#/components/schemas/Time"}
    Stop:
      type: object
      required: [delivery_id, risk_level, delivery]
      properties:
        delivery_id: {type: string}
        risk_level: {$ref: "#/components/schemas/Level"}
        destination: {$ref: "#/components/schemas/Position"}
        time_zone: {type: string}
        delivery: {$ref: "#/components/schemas/ActiveDelivery"}
    Cause:
      description: The title and the detail read as one sentence.
      type: object
      required: [code, title, detail]
      properties:
        code: {type: string, examples: [queued, standing, signal_lost, distance]}
        title: {type: string}
        detail: {type: string}
    Closed:
      type: object
      required: [status, at, stated]
      properties:
        status: {type: string, enum: [delivered, failed, cancelled, removed], description: It is `removed` if the order left the table without a status.}
        at: {$ref: "#/components/schemas/Time"}
        stated: {type: boolean, description: The orders database gave that time. Otherwise it is when the closing was noticed.}
        verdict: {$ref: "#/components/schemas/Verdict"}
    Verdict:
      description: It is absent where the tables no longer hold the evidence.
      type: object
      required: [outcome, unconfirmed]
      properties:
        outcome: {type: string, enum: [on_time, late, failed, cancelled, unknown]}
        unconfirmed: {type: boolean, description: "No arrival was seen, so the time of closing decided."}
        at: {$ref: "#/components/schemas/Time", description: The time that decided.}
    Advice:
      type: object
      required: [kind, driver_id, position, moved, arrival, in_time, turn_late, minutes_later, saved, route, via, changes, open_in_app]
      properties:
        kind: {type: string, enum: [reorder, pickup, meet, assign]}
        driver_id: {type: string, description: Who would make the stop.}
        position: {$ref: "#/components/schemas/Position", description: Where they are.}
        moved: {$ref: "#/components/schemas/Ids", description: The stops that would move.}
        meeting: {$ref: "#/components/schemas/Meeting"}
        arrival: {$ref: "#/components/schemas/Time"}
        in_time: {type: boolean}
        minutes_gained: {type: integer, minimum: 1}
        turn_late: {$ref: "#/components/schemas/Ids", description: The other stops that would turn late.}
        minutes_later: {type: object, additionalProperties: {type: integer}, description: "By stop, for the late ones that would get later."}
        saved: {$ref: "#/components/schemas/Ids", description: The other stops that would no longer be late.}
        route: {$ref: "#/components/schemas/Ids", description: That courier's new route.}
        via: {type: array, items: {$ref: "#/components/schemas/Position"}, description: The places on their way to the stop.}
        changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
        open_in_app: {type: object, additionalProperties: {type: string}, description: "By courier, the stop that their phone must name."}
    Meeting:
      description: Where and when the parcel changes hands.
      type: object
      required: [position, at]
      properties:
        position: {$ref: "#/components/schemas/Position"}
        at: {$ref: "#/components/schemas/Time"}
        holder_after: {type: string, description: "The stop at whose door they meet. Without it, they meet where the holder is now."}
        helper_after: {type: string, description: The helper's last stop before the meeting.}
    Change:
      description: What to write in one row of your orders, for the advice to come true.
      type: object
      required: [delivery_id, added, set]
      properties:
        delivery_id: {type: string}
        added: {type: boolean, description: The row is new.}
        was: {type: integer, description: "Its `stop_sequence` before, if it stays with its courier."}
        set:
          type: object
          properties:
            driver_id: {type: string}
            stop_sequence: {type: integer}
            stop_type: {$ref: "#/components/schemas/StopType"}
            order_id: {type: string}
            dest_lat: {type: number}
            dest_lon: {type: number}
            window_start: {$ref: "#/components/schemas/Time"}
            promised_eta: {$ref: "#/components/schemas/Time"}
            service_minutes: {type: integer}
    FinishedList:
      allOf:
        - $ref: "#/components/schemas/Answer"
      required: [finished]
      properties:
        finished: {type: array, items: {$ref: "#/components/schemas/Detail"}}

    IncidentList:
      allOf:
        - $ref: "#/components/schemas/Answer"
      required: [incidents, open]
      properties:
        incidents:
          description: Those that can still be saved are first, by level and then by the time that is left.
          type: array
          items: {$ref: "#/components/schemas/Incident"}
        open: {$ref: "#/components/schemas/Count", description: How many there are before filtering.}
    Incident:
      type: object
      required: [incident_id, subject, zone, risk_level, cause, cause_text, deliveries, savable, minutes_over_sla, opened_at, updated_at, handling]
      properties:
        incident_id: {type: string}
        subject: {type: string, description: "The courier, or the delivery that has none."}
        driver_id: {type: string}
        zone: {type: string, description: Of the worst stop.}
        risk_level: {$ref: "#/components/schemas/Level", description: Of the worst stop. It is `ok` while the incident waits to be closed.}
        cause: {type: string, examples: [standing, behind, no_courier]}
        cause_text: {type: string, description: The cause as a clause for people.}
        deliveries: {$ref: "#/components/schemas/Ids", description: "Its stops that are still open, worst first."}
        savable: {$ref: "#/components/schemas/Count", description: How many of them have their promise still ahead.}
        next_promise: {$ref: "#/components/schemas/Time", description: The soonest of those promises.}
        minutes_over_sla: {type: number, description: Of the worst stop.}
        opened_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
        handling: {$ref: "#/components/schemas/Handling"}
    Handling:
      description: What dispatchers have done about an incident.
      type: object
      required: [version, snoozed, actions]
      properties:
        version: {$ref: "#/components/schemas/Count", description: It rises with each action.}
        owner: {$ref: "#/components/schemas/Action", description: The action by which its owner took it.}
        snooze: {$ref: "#/components/schemas/Action", description: The last snooze. It stays here when the incident gets worse.}
        snoozed: {type: boolean, description: It turns false when the incident gets worse.}
        actions:
          description: Every note, the last take or release, and the last snooze or its end. The oldest is first.
          type: array
          items: {$ref: "#/components/schemas/Action"}
    Action:
      type: object
      required: [number, action, dispatcher, dispatcher_id, at]
      properties:
        number: {type: integer, minimum: 1}
        action: {$ref: "#/components/schemas/ActionKind"}
        dispatcher: {type: string, description: Their name.}
        dispatcher_id: {type: string}
        at: {$ref: "#/components/schemas/Time"}
        note: {type: string}
    CourierDay:
      allOf:
        - $ref: "#/components/schemas/Answer"
      required: [incident, finished, route]
      properties:
        incident: {$ref: "#/components/schemas/Incident"}
        courier: {$ref: "#/components/schemas/Courier"}
        finished: {type: array, items: {$ref: "#/components/schemas/Detail"}, description: "The stops that have closed today, the earliest first."}
        route: {type: array, items: {$ref: "#/components/schemas/Stop"}, description: The open stops in order.}
        shift_start: {$ref: "#/components/schemas/Time"}
        shift_end: {$ref: "#/components/schemas/Time"}
        planned_break: {$ref: "#/components/schemas/Break"}
    Break:
      type: object
      required: [start, minutes, status]
      properties:
        start: {$ref: "#/components/schemas/Time"}
        minutes: {$ref: "#/components/schemas/Count"}
        status: {type: string, enum: [ahead, under_way, taken, skipped]}
        began: {$ref: "#/components/schemas/Time"}
    ActionRequest:
      type: object
      required: [incident_id, action]
      additionalProperties: false
      properties:
        incident_id: {type: string}
        action: {$ref: "#/components/schemas/ActionKind"}
        note: {type: string, minLength: 1, maxLength: 500, description: "The action `note` needs it, and no other takes it."}
        over: {type: integer, description: "To take an incident from its owner, give the `number` of `handling.owner`."}
        request_id: {type: string, minLength: 1, maxLength: 80, description: "Send the same with each try, and the action counts once."}
        name: {type: string, minLength: 1, maxLength: 80, description: "The dispatcher's. A board without sign-in needs it, and one with sign-in refuses it."}
    ActionResult:
      type: object
      required: [handling]
      properties:
        error: {type: string, description: Why nothing was done.}
        handling: {$ref: "#/components/schemas/Handling"}
