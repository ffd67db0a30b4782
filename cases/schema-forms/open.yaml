# A grammar may allow only one spelling of a constant, so none here has a `,` or `:` that a space could follow.
purpose: Schemas that leave out `type`, or leave a value open.
support: ordinary
keywords:
  type:
    - {name: the empty schema, schema: {}, fits: [{apples: 3}, [1, 2], 4, plain words], nested: true}
    - {name: a schema that is `true` or `false`, schema: true, fits: [{apples: 3}, 4], nested: true}
    - name: a property that is `false`
      builds_on: a schema that is `true` or `false`
      schema: {type: object, properties: {kept: {type: integer}, removed: false}}
      fits: [{kept: 1}]
      breaks: [{kept: 1, removed: 2}]
    - {name: a schema of only a description, schema: {description: Any JSON value.}, fits: [{apples: 3}, plain words]}
    - {name: an object with no `properties`, schema: {type: object}, fits: [{}, {apples: [1, {deep: null}]}], breaks: [4]}
    - name: a list of every type
      schema: {type: [string, number, boolean, object, array, "null"], items: {}}
      fits: [{apples: 3}, 4]
      nested: true
  enum:
    - {name: an enum with no type, schema: {enum: [north, south]}, fits: [south], breaks: [east]}
    - {name: an enum of mixed types, schema: {enum: [auto, 5, true, null]}, fits: [5, null], breaks: ["5"], nested: true}
    - {name: an enum of arrays and objects, schema: {enum: [[1], {}]}, fits: [{}], breaks: [[2]]}
    - {name: an empty enum, schema: {type: object, properties: {kept: {type: integer}, none: {type: string, enum: []}}}, fits: [{kept: 1}], breaks: [{kept: 1, none: a}]}
  const:
    - {name: a constant with no type, schema: {const: 3}, fits: [3], breaks: [4]}
    - {name: a constant of `null`, schema: {const: null}, fits: [null], breaks: [0]}
    - {name: a constant that is an array, schema: {const: []}, fits: [[]], breaks: [[1]]}
    - {name: a constant that is an object, schema: {const: {}}, fits: [{}], breaks: [{at: 1}]}
  properties:
    - {name: "`properties` with no type", schema: {properties: {age: {type: integer}}, required: [age]}, fits: [{age: 3}], breaks: [{age: old}]}
    - name: optional properties
      schema: {type: object, properties: {age: {type: integer}, name: {type: string}, zone: {type: integer}}}
      fits: [{}, {age: 3, zone: 1}]
      breaks: [{name: 4}]
    - {name: "`required` with no `properties`", schema: {type: object, required: [id]}, fits: [{id: 3}], breaks: [{}]}
  items:
    - {name: "`items` with no type", schema: {items: {type: integer}}, fits: [[1]], breaks: [[one]]}
    - {name: "`items: {}`", schema: {type: array, items: {}}, fits: [[1, two, [3]]]}
    - {name: "`items: true`", builds_on: a schema that is `true` or `false`, schema: {type: array, items: true}, fits: [[1, two]]}
  pattern:
    - {name: a pattern with no type, schema: {pattern: "^[a-z]+$"}, fits: [oak], breaks: [Oak]}
  minimum:
    - {name: a bound with no type, schema: {minimum: 10}, fits: [12], breaks: [9], nested: true}
  additionalProperties:
    - {name: a map, schema: {type: object, additionalProperties: {type: integer}}, fits: [{}, {apples: 3, pears: 12}], breaks: [{apples: many}]}
    - {name: "`additionalProperties: true`", schema: {type: object, additionalProperties: true}, fits: [{apples: 3, pears: ripe}]}
    - {name: "`additionalProperties: {}`", schema: {type: object, properties: {}, additionalProperties: {}}, fits: [{apples: [3]}]}
    - name: a map beside `properties`
      builds_on: a map
      schema: {type: object, properties: {age: {type: integer}}, required: [age], additionalProperties: {type: string}}
      fits: [{age: 3, name: Ada}]
      breaks: [{age: 3, name: 4}]
