# Schemas as MCP servers, pydantic and zod write them, each with values that fit and with values that break just it.
# `core`: a server with structured output has to take it. `nested`: only JSON can tell its values' types apart.
- {name: a string, schema: {type: string}, fits: [harbour, two words], core: true}
- {name: an integer, schema: {type: integer}, fits: [0, 7, -12, 4096], breaks: [few, 1.5], core: true}
- {name: a number, schema: {type: number}, fits: [3, 0.5, -12.25], breaks: [some], core: true}
- {name: a boolean, schema: {type: boolean}, fits: [true, false], breaks: [maybe], core: true}
- {name: "null", schema: {type: "null"}, fits: [null], breaks: [4]}
- {name: enum, schema: {type: string, enum: [high, higher, low]}, fits: [high, higher, low], breaks: [hi, highest], core: true}
- {name: an enum of odd words, schema: {type: string, enum: [a b, "a\"b", 'c:\d', é, "1", "true"]}, fits: [a b, "a\"b", 'c:\d', é, "1", "true"], breaks: [b]}
- {name: an enum of integers, schema: {type: integer, enum: [1, 10, 100]}, fits: [1, 10, 100], breaks: [11]}
- {name: an enum with no type, schema: {enum: [north, south]}, fits: [north, south], breaks: [east]}
- {name: an enum of mixed types, schema: {enum: [auto, 5, true, null]}, fits: [auto, 5, true, null], breaks: [6], nested: true}
- {name: a nullable enum, schema: {type: [string, "null"], enum: [asc, desc, null]}, fits: [asc, desc], breaks: [up]}
- {name: const, schema: {type: string, const: fixed}, fits: [fixed], breaks: [loose]}
- {name: const with no type, schema: {const: 3}, fits: [3], breaks: [4]}
- {name: minimum, schema: {type: integer, minimum: 10}, fits: [10, 987], breaks: [9, -10]}
- {name: maximum, schema: {type: integer, maximum: 100}, fits: [100, -5], breaks: [101, 4000]}
- {name: integer bounds, schema: {type: integer, minimum: -20, maximum: 5}, fits: [-20, 0, 5], breaks: [6, -21]}
- {name: exclusive bounds, schema: {type: integer, exclusiveMinimum: 0, exclusiveMaximum: 8}, fits: [1, 7], breaks: [0, 8]}
- {name: bounds of a safe integer, schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}, fits: [12, -9007199254740991]}
- {name: bounds of 64 bits, schema: {type: integer, format: int64, minimum: 0, maximum: 9223372036854775807}, fits: [0, 5000000000]}
- {name: integer bounds with a fraction, schema: {type: integer, minimum: 1.0, maximum: 9.0}, fits: [1, 9], breaks: [10]}
- {name: number bounds, schema: {type: number, minimum: 0, maximum: 1}, fits: [0, 0.25, 1], breaks: [1.5, -0.5]}
- {name: exclusive number bounds, schema: {type: number, exclusiveMinimum: 0.5}, fits: [0.75, 30], breaks: [0.5]}
- {name: multipleOf, schema: {type: integer, multipleOf: 5}, fits: [0, 35], breaks: [36]}
- {name: multipleOf a fraction, schema: {type: number, multipleOf: 0.25}, fits: [0.75, 2], breaks: [0.3]}
- {name: minLength, schema: {type: string, minLength: 3}, fits: [elm, äöü, a longer text], breaks: [ab, é]}
- {name: maxLength, schema: {type: string, maxLength: 4}, fits: [oaks, äöüß, ""], breaks: [birch]}
- {name: one length, schema: {type: string, minLength: 2, maxLength: 2}, fits: [ch], breaks: [che]}
- {name: a maxLength of thousands, schema: {type: string, minLength: 1, maxLength: 5000}, fits: [short]}
- {name: a huge maxLength, schema: {type: string, maxLength: 524288}, fits: [short]}
- {name: pattern, schema: {type: string, pattern: "^[a-z]+-[0-9]{2}$"}, fits: [oak-12], breaks: [oak-1, Oak-12]}
- {name: a pattern with classes, schema: {type: string, pattern: '^\d{3}\s\w+$'}, fits: [123 elm], breaks: [12 elm]}
- {name: an unanchored pattern, schema: {type: string, pattern: "oak"}, fits: [oak, an oak tree], breaks: [elm]}
- {name: a pattern with groups, schema: {type: string, pattern: '^(?:v|rel\.)(\d+)(\.\d+)?$'}, fits: [v1.2, rel.7], breaks: [relx7]}
- {name: a pattern with a negated class, schema: {type: string, pattern: '^[^\n\r/]*$'}, fits: [one line], breaks: [a/b]}
- {name: a pattern with a lookahead, schema: {type: string, pattern: '^(?!\.)[a-z.]+$'}, fits: [a.b], breaks: [.ab]}
- {name: a pattern with a count, schema: {type: string, pattern: '^[\s\S]{0,300}$'}, fits: [any text]}
- {name: a lazy pattern, schema: {type: string, pattern: '^a.*?z$'}, fits: [abcz], breaks: [abc]}
- {name: a date, schema: {type: string, format: date}, fits: ["2026-02-28"], breaks: [next Friday]}
- {name: a date-time, schema: {type: string, format: date-time}, fits: ["2026-02-28T09:30:00Z", "2026-02-28T09:30:00.123+01:00"]}
- {name: a time, schema: {type: string, format: time}, fits: ["09:30:00Z"]}
- {name: a duration, schema: {type: string, format: duration}, fits: [P3D]}
- {name: a uuid, schema: {type: string, format: uuid}, fits: [123e4567-e89b-12d3-a456-426614174000], breaks: [not a uuid]}
- {name: an email address, schema: {type: string, format: email}, fits: [ada@example.org], breaks: [nobody]}
- {name: an ipv4 address, schema: {type: string, format: ipv4}, fits: [192.0.2.7], breaks: [192.0.2]}
- {name: a uri, schema: {type: string, format: uri, minLength: 1}, fits: ["https://example.org/a?b=c"]}
- {name: a format of its own, schema: {type: string, format: file-path}, fits: [src/main.py]}
- {name: contentEncoding, schema: {type: string, contentEncoding: base64, contentMediaType: image/png}, fits: [aGVsbG8=]}
- {name: nullable of OpenAPI, schema: {type: string, nullable: true}, fits: [harbour]}
- {name: a list of types, schema: {type: [integer, "null"]}, fits: [4, null], breaks: [few], core: true}
- {name: a list of one type, schema: {type: [string]}, fits: [harbour, "12"]}
- {name: a string or a number, schema: {type: [string, number]}, fits: [harbour, "12", 12], breaks: [true], nested: true}
- {name: a nullable string, schema: {anyOf: [{type: string}, {type: "null"}]}, fits: [harbour], core: true}
- {name: a null string, schema: {type: [string, "null"]}, fits: [null, "null"], breaks: [3], nested: true, core: true}
- {name: anyOf, schema: {anyOf: [{type: integer}, {type: boolean}]}, fits: [3, true], breaks: [neither], core: true}
- {name: a string or a list, schema: {anyOf: [{type: string}, {type: array, items: {type: string}}]}, fits: [one, [one, two]], breaks: [3], nested: true}
- {name: anyOf of constants, schema: {anyOf: [{type: string, const: fast}, {type: string, const: slow}]}, fits: [fast, slow], breaks: [medium]}
- {name: the optional of zod, schema: {anyOf: [{not: {}}, {type: integer}]}, fits: [3]}
- {name: oneOf, schema: {oneOf: [{type: integer}, {type: array, items: {type: integer}}]}, fits: [3, [3]], breaks: [three]}
- name: a discriminated union
  schema:
    oneOf:
      - {type: object, properties: {kind: {type: string, const: circle}, radius: {type: number}}, required: [kind, radius]}
      - {type: object, properties: {kind: {type: string, const: square}, side: {type: number}}, required: [kind, side]}
    discriminator: {propertyName: kind}
  fits: [{kind: circle, radius: 2}, {kind: square, side: 1.5}]
  breaks: [{kind: circle, side: 2}]
- name: allOf
  schema:
    allOf:
      - {type: object, properties: {city: {type: string}}, required: [city]}
      - {type: object, properties: {floor: {type: integer}}, required: [floor]}
  fits: [{city: Oslo, floor: 3}]
  breaks: [{city: Oslo}]
- {name: allOf of bounds, schema: {type: integer, allOf: [{minimum: 1}, {maximum: 9}]}, fits: [5], breaks: [10]}
- {name: not, schema: {type: string, not: {const: root}}, fits: [guest], breaks: [root]}
- name: if and then
  schema: {type: object, properties: {paid: {type: boolean}, sum: {type: integer}}, required: [paid], if: {properties: {paid: {const: true}}}, then: {required: [sum]}}
  fits: [{paid: true, sum: 4}]
  breaks: [{paid: true}]
- name: dependentRequired
  schema: {type: object, properties: {card: {type: string}, pin: {type: integer}}, dependentRequired: {card: [pin]}}
  fits: [{card: blue, pin: 4}]
  breaks: [{card: blue}]
- {name: an array with no items, schema: {type: array}, fits: [[], [1, two, null, {three: 3}]], breaks: [4]}
- {name: an array of anything, schema: {type: array, items: {}}, fits: [[], [1, two, [3]]]}
- {name: minItems, schema: {type: array, items: {type: integer}, minItems: 2}, fits: [[1, 2], [1, 2, 3]], breaks: [[1], []]}
- {name: maxItems, schema: {type: array, items: {type: integer}, maxItems: 2}, fits: [[], [1, 2]], breaks: [[1, 2, 3]]}
- {name: maxItems of 0, schema: {type: array, items: {type: string}, maxItems: 0}, fits: [[]], breaks: [[oak]]}
- {name: a maxItems of thousands, schema: {type: array, items: {type: string}, maxItems: 10000}, fits: [[oak, elm]]}
- {name: uniqueItems, schema: {type: array, items: {type: string}, uniqueItems: true}, fits: [[oak, elm]], breaks: [[oak, oak]]}
- {name: contains, schema: {type: array, items: {type: integer}, contains: {const: 7}}, fits: [[3, 7]], breaks: [[3, 8]]}
- {name: prefixItems, schema: {type: array, prefixItems: [{type: string}, {type: integer}], minItems: 2, maxItems: 2}, fits: [[oak, 3]], breaks: [[3, oak]]}
- {name: a tuple with a rest, schema: {type: array, prefixItems: [{type: string}], items: {type: integer}}, fits: [[oak], [oak, 1, 2]], breaks: [[oak, elm]]}
- {name: a tuple of draft 7, schema: {type: array, items: [{type: number}, {type: number}], minItems: 2, maxItems: 2}, fits: [[1.5, 2]]}
- {name: a bare object, schema: {type: object}, fits: [{}, {apples: 3, pears: [1, {deep: null}]}], breaks: [4]}
- {name: an open object, schema: {type: object, additionalProperties: true}, fits: [{apples: 3, pears: ripe}]}
- {name: the record of zod, schema: {type: object, propertyNames: {type: string}, additionalProperties: {}}, fits: [{apples: 3, pears: ripe}]}
- {name: a map, schema: {type: object, additionalProperties: {type: integer}}, fits: [{}, {apples: 3, pears: 12}], breaks: [{apples: many}]}
- {name: an empty object, schema: {type: object, properties: {}, additionalProperties: false}, fits: [{}], breaks: [{extra: 1}]}
- {name: more properties, schema: {type: object, properties: {age: {type: integer}}, required: [age], additionalProperties: {type: string}}, fits: [{age: 3, name: Ada}], breaks: [{age: 3, name: 4}]}
- {name: required, schema: {type: object, properties: {age: {type: integer}, name: {type: string}}, required: [age, name], additionalProperties: false}, fits: [{age: 3, name: Ada}], breaks: [{age: 3}, {age: 3, name: Ada, zone: 1}], core: true}
- {name: properties with no type, schema: {properties: {age: {type: integer}}, required: [age]}, fits: [{age: 3}], breaks: [{age: old}]}
- {name: patternProperties, schema: {type: object, patternProperties: {"^x-": {type: integer}}, additionalProperties: false}, fits: [{x-size: 3}], breaks: [{size: 3}]}
- {name: propertyNames, schema: {type: object, propertyNames: {enum: [de, en]}, additionalProperties: {type: string}}, fits: [{de: Eiche}], breaks: [{fr: chêne}]}
- {name: minProperties, schema: {type: object, additionalProperties: {type: integer}, minProperties: 1}, fits: [{apples: 3}], breaks: [{}]}
- {name: maxProperties, schema: {type: object, additionalProperties: {type: integer}, maxProperties: 1}, fits: [{apples: 3}], breaks: [{apples: 3, pears: 1}]}
- {name: the empty schema, schema: {}, fits: [{apples: 3}, [1, 2], 4, plain words, null], nested: true}
- {name: the schema true, schema: true, fits: [{apples: 3}, 4, plain words], nested: true}
- {name: only a description, schema: {description: Any JSON value.}, fits: [{apples: 3}, plain words]}
