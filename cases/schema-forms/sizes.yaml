purpose: Lengths, tuples, and other demands on strings, arrays and maps.
support: ordinary
keywords:
  minLength:
    - {schema: {type: string, minLength: 3}, fits: [elm], breaks: [ab]}
    - {name: a length outside ASCII, schema: {type: string, minLength: 2, maxLength: 2}, fits: [ä字], breaks: [é]}
    - {name: a length with an escape, schema: {type: string, minLength: 3, maxLength: 3}, fits: ['a"b'], breaks: ['a"'], nested: true}
  maxLength:
    - {schema: {type: string, maxLength: 4}, fits: [oaks, ""], breaks: [birch]}
    - {name: a `maxLength` of 0, schema: {type: string, minLength: 0, maxLength: 0}, fits: [""], breaks: [a]}
    - {name: a `maxLength` of thousands, schema: {type: string, minLength: 1, maxLength: 5000}, fits: [short]}
    - {name: a huge `maxLength`, builds_on: a `maxLength` of thousands, schema: {type: string, maxLength: 2147483647}, fits: [short]}
    - {name: a length beside a pattern, schema: {type: string, pattern: "^[a-z]+$", minLength: 3, maxLength: 4}, fits: [oak, oaks], breaks: [ab, birch]}
    - {name: a length beside a format, schema: {type: string, format: email, maxLength: 15}, fits: [a@example.org], breaks: [augusta@example.org]}
    - {name: a length on a nullable string, schema: {type: [string, "null"], maxLength: 4}, fits: [oak], breaks: [birch]}
  format:
    - name: a pattern beside a format
      schema: {type: string, format: date, pattern: "^2031-[0-9-]+$"}
      fits: ["2031-02-28"]
      breaks: ["2026-02-28"]
  maximum:
    - {name: a bound beyond 64 bits, schema: {type: integer, minimum: 0, maximum: 18446744073709551615}, fits: [7]}
  prefixItems:
    - {schema: {type: array, prefixItems: [{type: string}], items: {type: integer}}, fits: [[oak], [oak, 1, 2]], breaks: [[3], [oak, elm]]}
    - {name: "`items: false`", builds_on: a schema that is `true` or `false`, schema: {type: array, prefixItems: [{type: string}, {type: integer}], items: false}, fits: [[oak, 3]], breaks: [[oak, 3, 4]]}
  minProperties:
    - {schema: {type: object, additionalProperties: {type: integer}, minProperties: 1}, fits: [{apples: 3}], breaks: [{}]}
  maxProperties:
    - {schema: {type: object, additionalProperties: {type: integer}, maxProperties: 1}, fits: [{apples: 3}], breaks: [{apples: 3, pears: 1}]}
  patternProperties:
    - {schema: {type: object, patternProperties: {"^x-": {type: integer}}, additionalProperties: false}, fits: [{x-size: 3}], breaks: [{size: 3}]}
    - {name: an empty `patternProperties`, schema: {type: object, patternProperties: {}, additionalProperties: true}, fits: [{size: 3}]}
  additionalProperties:
    - {name: "`propertyNames` of any string", schema: {type: object, propertyNames: {type: string}, additionalProperties: {}}, fits: [{apples: 3}]}
  items:
    - {name: "`uniqueItems: false`", schema: {type: array, items: {type: integer}, uniqueItems: false}, fits: [[4, 4]]}
