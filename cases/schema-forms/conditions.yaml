purpose: Conditions and other demands that few grammars can express.
support: ordinary
keywords:
  not:
    - {schema: {type: string, not: {const: root}}, fits: [guest], breaks: [root]}
  if:
    - schema: {type: integer, if: {minimum: 10}, then: {const: 20}, else: {const: 2}}
      fits: [20, 2]
      breaks: [30, 3]
  dependentRequired:
    - schema: {type: object, properties: &card {card: {type: string}, pin: {type: integer}}, dependentRequired: {card: [pin]}}
      fits: [{card: blue, pin: 4}]
      breaks: [{card: blue}]
  dependentSchemas:
    - schema: {type: object, properties: *card, dependentSchemas: {card: {required: [pin]}}}
      fits: [{card: blue, pin: 4}]
      breaks: [{card: blue}]
  unevaluatedProperties:
    - schema: {type: object, properties: {card: {type: string}}, unevaluatedProperties: false}
      fits: [{card: blue}]
      breaks: [{card: blue, pin: 4}]
    - name: a schema as `unevaluatedProperties`
      schema: {type: object, unevaluatedProperties: {type: integer}}
      fits: [{pin: 4}]
      breaks: [{card: blue}]
  then:
    - name: "`true` as every kind of subschema"
      builds_on: a schema that is `true` or `false`
      schema:
        type: object
        properties: {list: {type: array, items: {}, contains: true}}
        patternProperties: {"^x-": true}
        propertyNames: true
        dependentSchemas: {list: true}
        allOf: [true]
        anyOf: [true]
        oneOf: [true]
        not: false
        if: true
        then: true
        else: true
        $defs: {Anything: true}
      fits: [{list: [1]}]
  uniqueItems:
    - {schema: {type: array, items: {type: integer}, uniqueItems: true}, fits: [[4, 6]], breaks: [[4, 4]]}
  contains:
    - {schema: {type: array, items: {type: integer}, contains: {const: 7}}, fits: [[3, 7]], breaks: [[3, 8]]}
    - name: "`minContains` and `maxContains`"
      schema: {type: array, items: {type: integer}, contains: {const: 7}, minContains: 2, maxContains: 2}
      fits: [[7, 3, 7]]
      breaks: [[7, 3], [7, 7, 7]]
  propertyNames:
    - {schema: {type: object, propertyNames: {enum: [de, en]}, additionalProperties: {type: string}}, fits: [{de: Eiche}], breaks: [{fr: chêne}]}
  oneOf:
    - {name: "`oneOf` with branches that overlap", schema: {oneOf: [{type: integer, maximum: 5}, {type: integer, minimum: 3}]}, fits: [9], breaks: [4]}
  maximum:
    - {name: the bounds of 64 bits, schema: {type: integer, minimum: -9223372036854775808, maximum: 9223372036854775807}, fits: [5000000000]}
    - {name: the bounds of a double, schema: {type: number, minimum: -1.7976931348623157e+308, maximum: 1.7976931348623157e+308}, fits: [1.5]}
  $ref:
    - name: a `$ref` to an `$id`
      schema: {$ref: "urn:example:width"}
      top: {$defs: {Width: {$id: "urn:example:width", type: integer}}}
      fits: [10]
      breaks: [ten]
  $dynamicRef:
    - {schema: {$dynamicRef: "#height"}, top: {$defs: {Height: {$dynamicAnchor: height, type: integer}}}, fits: [11], breaks: [eleven]}
  # Draft 2020-12 still reserves these two of 2019-09, and gives them no meaning.
  $recursiveRef:
    - {schema: {type: array, items: {$recursiveRef: "#"}, $recursiveAnchor: node}, fits: [[]]}
