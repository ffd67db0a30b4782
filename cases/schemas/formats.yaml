purpose: Known and unknown string formats are accepted, and values in them come through.
stream: [true]
tools:
  - name: book_call
    description: Book a call.
    parameters:
      type: object
      properties:
        at: {type: string, format: date-time}
        folder: {type: string, format: directory-path}
        guest: {type: string, format: email}
        link: {type: string, format: uri}
        minutes: {type: integer, format: int32}
        room: {type: string, format: uuid}
      required: [at, folder, guest, link, minutes, room]
turns:
  - user: >-
      Book a call at 2031-05-06T09:30:00Z with guest@example.com, link https://example.com/c, room
      3f2b8c1e-7a4d-4e96-b053-19c7d2e8a6f4, folder /srv/calls, for 45 minutes.
    model:
      - call: book_call
        arguments:
          at: "2031-05-06T09:30:00Z"
          folder: /srv/calls
          guest: guest@example.com
          link: https://example.com/c
          minutes: 45
          room: 3f2b8c1e-7a4d-4e96-b053-19c7d2e8a6f4
