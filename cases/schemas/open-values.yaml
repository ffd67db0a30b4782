purpose: A schema that leaves a value open lets any object through.
sources: [ollama/ollama#11444]
parameters:
  schema:
    empty: {}
    boolean: true
    description-only: {description: Any JSON value.}
    bare-object: {type: object}
    map: {type: object, propertyNames: {type: string}, additionalProperties: {type: integer}}
stream: [true]
tools:
  - name: store_stock
    description: Store an object that maps each fruit to its count.
    parameters:
      type: object
      properties:
        stock: ${schema}
      required: [stock]
turns:
  - user: Store a stock of 3 apples and 12 pears, keyed by those plurals.
    model:
      - call: store_stock
        arguments: {stock: {apples: 3, pears: 12}}
