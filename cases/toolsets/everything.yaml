purpose: The names, types, bounds and sizes of the tools of @modelcontextprotocol/server-everything 2026.8.31, described in our own
  words.
tools:
  - name: echo
    description: Send a message straight back.
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        message: {type: string, description: The value for message.}
      required: [message]
  - name: get-annotated-message
    description: Give a sample message that carries annotations.
    pad_to: 543
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        messageType:
          type: string
          enum: [error, success, debug]
          description: The value for message type.
        includeImage: {default: false, description: The value for include image., type: boolean}
      required: [messageType]
  - name: get-env
    description: Show the settings that this server runs with.
    pad_to: 263
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: {}
  - name: get-resource-links
    description: Give some links to sample resources.
    pad_to: 389
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        count:
          default: 3
          description: The value for count.
          type: number
          minimum: 1
          maximum: 10
  - name: get-resource-reference
    description: Give a pointer to one sample resource.
    pad_to: 421
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        resourceType:
          default: Text
          type: string
          enum: [Text, Blob]
        resourceId: {default: 1, description: The value for resource id., type: number}
  - name: get-structured-content
    description: Give sample weather data for a city.
    pad_to: 402
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        location:
          type: string
          enum: [New York, Chicago, Los Angeles]
          description: The value for location.
      required: [location]
  - name: get-sum
    description: Add a to b.
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        a: {type: number, description: The value for a.}
        b: {type: number, description: The value for b.}
      required: [a, b]
  - name: get-tiny-image
    description: Give a very small picture.
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: {}
  - name: gzip-file-as-resource
    description: Pack one file with gzip.
    pad_to: 1006
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        name: {default: README.md.gz, type: string, description: The value for name.}
        data:
          default: https://example.com/README.md
          type: string
          format: uri
          description: The value for data.
        outputType:
          default: resourceLink
          description: The value for output type.
          type: string
          enum: [resourceLink, resource]
  - name: toggle-simulated-logging
    description: Switch sample log lines on or off.
    pad_to: 251
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: {}
  - name: toggle-subscriber-updates
    description: Switch sample notices on or off.
    pad_to: 258
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: {}
  - name: trigger-long-running-operation
    description: Start a slow job that reports its progress.
    pad_to: 446
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        duration: {default: 10, description: The value for duration., type: number}
        steps: {default: 5, description: The value for steps., type: number}
  - name: simulate-research-query
    description: Pretend to study a topic in stages.
    pad_to: 716
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        topic: {type: string, description: The value for topic.}
        ambiguous: {default: false, description: The value for ambiguous., type: boolean}
      required: [topic]
