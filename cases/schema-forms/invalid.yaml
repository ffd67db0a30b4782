# A server may serve these or refuse them, but not with a 5xx.
purpose: What generators write that neither draft allows.
support: invalid
keywords:
  exclusiveMinimum:
    - {name: a boolean as `exclusiveMinimum`, schema: {type: integer, minimum: 0, exclusiveMinimum: true}}
  required:
    - {name: a boolean as `required`, schema: {type: string, required: true}}
    - {name: "`required: null`", schema: {type: object, properties: {size: {type: integer}}, required: null}}
  properties:
    - {name: "`properties: []`", schema: {type: object, properties: []}}
    - {name: "`properties: null`", schema: {type: object, properties: null}}
    - {name: a type's name in place of a schema, schema: {type: object, properties: {size: integer}}}
  type:
    - {name: an unknown type, schema: {type: dict}}
    - {name: an empty list of types, schema: {type: []}}
  description:
    - {name: "`description: null`", schema: {type: string, description: null}}
  enum:
    - {name: "`enum: null`", schema: {type: string, enum: null}}
  anyOf:
    - {name: an empty `anyOf`, schema: {anyOf: []}}
  maxLength:
    - {name: a bound written as a string, schema: {type: string, maxLength: "10"}}
  pattern:
    - {name: a pattern that does not compile, schema: {type: string, pattern: "^(a[$"}}
    - {name: a pattern with flags, schema: {type: string, pattern: "(?i)^oak(?s:.)$"}}
    - {name: a pattern in Python's syntax, schema: {type: string, pattern: '\A(?P<year>[0-9]{4})\Z'}}
  $ref:
    - {name: a `$ref` to nothing, schema: {$ref: "#/$defs/Missing"}}
