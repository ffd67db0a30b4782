purpose: A tool schema from which no grammar can be built is tolerated or gets a 4xx, never a 5xx or a broken stream.
sources: [docker/model-runner#534]
parameters:
  property:
    dangling-ref: {$ref: "#/$defs/missing"}
    unknown-type: {type: text}
    broken-pattern: {type: string, pattern: "^([a-z$"}
stream: [true]
tools:
  - name: tag_photo
    description: Put a tag on the photo.
    parameters:
      type: object
      properties:
        tag: ${property}
      required: [tag]
turns:
  - user: Leave the photo alone and just wish me a good evening.
    model:
      - text: Good evening.
    expect: {answer: served-or-refused}
