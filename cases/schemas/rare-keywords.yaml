purpose: Annotations, conditions and vendors' own keywords in a schema that is not strict do not block a call.
stream: [true]
tools:
  - name: ship_crate
    description: Ship a crate.
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      $comment: Generated from the shipping service.
      title: ShipCrate
      type: object
      properties:
        labels: {type: array, items: {type: string}, uniqueItems: true, contains: {const: fragile}}
        port: {type: string, not: {const: nowhere}, examples: [Oslo], x-order: 1}
        insurer: {type: string, nullable: true, deprecated: true, default: null}
      required: [labels, port]
      minProperties: 1
      if: {required: [insurer]}
      then: {required: [labels]}
turns:
  - user: Ship a crate to Gdansk with the one label fragile.
    model:
      - call: ship_crate
        arguments: {labels: [fragile], port: Gdansk}
