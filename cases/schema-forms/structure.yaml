purpose: Closed objects, arrays, `anyOf` and references to `$defs`.
support: strict
keywords:
  properties:
    - name: a closed object
      schema: &person
        {type: object, properties: {age: {type: integer}, name: {type: string}}, required: [age, name], additionalProperties: false}
      fits: [{age: 3, name: Ada}]
      breaks: [{age: 3}, {age: 3, name: Ada, zone: 1}]
      core: true
    - name: an object with no properties
      schema: {type: object, properties: {}, required: [], additionalProperties: false}
      fits: [{}]
      breaks: [{extra: 1}]
    - name: a nullable object
      builds_on: a closed object
      schema: {type: [object, "null"], properties: {age: {type: integer}}, required: [age], additionalProperties: false}
      fits: [{age: 3}, null]
      breaks: [{age: old}]
  items:
    - {name: an array, schema: {type: array, items: {type: integer}}, fits: [[], [1, 2]], breaks: [[1, two]], core: true}
    - {name: an array of objects, builds_on: an array, schema: {type: array, items: *person}, fits: [[{age: 3, name: Ada}]], breaks: [[{age: 3}]]}
    - name: arrays five deep
      builds_on: an array
      schema: {type: array, items: {type: array, items: {type: array, items: {type: array, items: {type: array, items: {type: integer}}}}}}
      fits: [[[[[[1]]]]]]
      breaks: [[[[[[one]]]]]]
    - {name: a nullable array, builds_on: an array, schema: {type: [array, "null"], items: {type: integer}}, fits: [[4]], breaks: [[four]]}
  anyOf:
    - {schema: {anyOf: [{type: integer}, {type: boolean}]}, fits: [3, true], breaks: [neither], core: true}
    - {name: "`anyOf` with one branch", schema: {anyOf: [{type: number}]}, fits: [2.5], breaks: [wide]}
    - {name: "`anyOf` with `null`", schema: {anyOf: [{type: string}, {type: "null"}]}, fits: [harbour, null], core: true}
    - name: "`anyOf` of a string and an array"
      schema: {anyOf: [{type: string}, {type: array, items: {type: string}}]}
      fits: [one, [one, two]]
      breaks: [3]
      nested: true
    - name: "`anyOf` of constants"
      schema: {anyOf: [{type: string, const: fast}, {type: string, const: slow}]}
      fits: [slow]
      breaks: [medium]
    - name: "`anyOf` of objects that start alike"
      schema:
        anyOf:
          - {type: object, properties: {id: {type: integer}, radius: {type: number}}, required: [id, radius], additionalProperties: false}
          - {type: object, properties: {id: {type: integer}, side: {type: number}}, required: [id, side], additionalProperties: false}
      fits: [{id: 1, side: 2}]
      breaks: [{id: 1}]
    - name: "`anyOf` inside `anyOf`"
      schema: {anyOf: [{anyOf: [{type: boolean}, {type: integer}]}, {type: "null"}]}
      fits: [6]
      breaks: [six]
  $ref:
    - {schema: {$ref: "#/$defs/Count"}, top: &count {$defs: {Count: {type: integer}}}, fits: [8], breaks: [eight]}
    - {name: a `$ref` to an object, schema: {$ref: "#/$defs/Person"}, top: {$defs: {Person: *person}}, fits: [{age: 3, name: Ada}], breaks: [{age: 3}]}
    - name: a `$ref` to an enum
      schema: {$ref: "#/$defs/Year"}
      top: {$defs: {Year: {type: string, enum: ["1999", "2031"]}}}
      fits: ["2031"]
      breaks: [soon]
    - name: a `$ref` inside `anyOf`
      schema: {anyOf: [{$ref: "#/$defs/Count"}, {type: "null"}]}
      top: *count
      fits: [5]
      breaks: [five]
    - name: a `$ref` inside a definition
      schema: {$ref: "#/$defs/Flags"}
      top: {$defs: {Flags: {type: array, items: {$ref: "#/$defs/Flag"}}, Flag: {type: boolean}}}
      fits: [[true]]
      breaks: [[1]]
    - name: a definition that refers to itself
      schema: {$ref: "#/$defs/Tree"}
      top: {$defs: {Tree: {type: object, properties: {sub: {type: array, items: {$ref: "#/$defs/Tree"}}}, required: [sub], additionalProperties: false}}}
      fits: [{sub: [{sub: [{sub: []}]}]}]
      breaks: [{sub: [{sub: [1]}]}]
    - name: two definitions that refer to each other
      builds_on: a definition that refers to itself
      schema: {$ref: "#/$defs/Even"}
      top:
        $defs:
          Even: {type: array, items: {$ref: "#/$defs/Odd"}}
          Odd: {type: object, properties: {even: {$ref: "#/$defs/Even"}}, required: [even], additionalProperties: false}
      fits: [[{even: [{even: []}]}]]
      breaks: [[{even: [[]]}]]
    - {name: a `$ref` to the whole schema, schema: {type: array, items: {$ref: "#"}}, fits: [[]], breaks: [[3]]}
