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
        port: {type: string, not: {const: nowhere}, examples: [Oslo], x-order: 1}
        labels: {type: array, items: {type: string}, uniqueItems: true, contains: {const: fragile}}
        insurer: {type: string, nullable: true, deprecated: true, default: null}
      required: [port, labels]
      minProperties: 1
      if: {required: [insurer]}
      then: {required: [labels]}
turns:
  - user: Ship a crate to Gdansk with the one label fragile.
    model:
      - call: ship_crate
        arguments: {port: Gdansk, labels: [fragile]}
