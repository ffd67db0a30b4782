purpose: "`oneOf`, `allOf`, and `anyOf` beside other keywords."
support: ordinary
keywords:
  oneOf:
    - {schema: {oneOf: [{type: integer}, {type: array, items: {type: integer}}]}, fits: [3, [3]], breaks: [three]}
    - name: a discriminated union
      schema:
        oneOf:
          - {type: object, properties: {kind: {type: string, const: circle}, radius: {type: number}}, required: [kind, radius]}
          - {type: object, properties: {kind: {type: string, const: square}, side: {type: number}}, required: [kind, side]}
        discriminator: {propertyName: kind}
      fits: [{kind: square, side: 1.5}]
      breaks: [{kind: circle, side: 2}]
  anyOf:
    - name: "`anyOf` beside `properties`"
      schema: {type: object, properties: {id: {type: integer}, url: {type: string}}, anyOf: [{required: [id]}, {required: [url]}]}
      fits: [{id: 3}]
      breaks: [{}, {id: three}]
    - {name: "`anyOf` beside a type", schema: {type: integer, anyOf: [{maximum: 1}, {minimum: 8}]}, fits: [9], breaks: [4]}
    - {name: "`anyOf` with `not: {}`", schema: {anyOf: [{not: {}}, {type: integer}]}, fits: [3], breaks: [three]}
  allOf:
    - schema:
        allOf:
          - {type: object, properties: {city: {type: string}}, required: [city]}
          - {type: object, properties: {floor: {type: integer}}, required: [floor]}
      fits: [{city: Oslo, floor: 3}]
      breaks: [{city: Oslo}]
    - name: "`allOf` of one `$ref`"
      schema: {allOf: [{$ref: "#/$defs/Speed"}], description: How fast.}
      top: {$defs: {Speed: {type: string, enum: [fast, slow]}}}
      fits: [slow]
      breaks: [medium]
    - name: "`allOf` of a `$ref` and more properties"
      schema: {allOf: [{$ref: "#/$defs/Base"}, {type: object, properties: {size: {type: integer}}, required: [size]}]}
      top: {$defs: {Base: {type: object, properties: {id: {type: integer}}, required: [id]}}}
      fits: [{id: 1, size: 2}]
      breaks: [{size: 2}]
    - {name: "`allOf` of bounds", schema: {type: integer, allOf: [{minimum: 1}, {maximum: 9}]}, fits: [5], breaks: [10]}
    - {name: "`allOf` of patterns", schema: {type: string, allOf: [{pattern: "^[a-z]+$"}, {pattern: "^[k-z]+$"}, {pattern: "^[a-p]+$"}]}, fits: [mop], breaks: [map]}
  $defs:
    - name: empty maps of conditions and definitions
      schema: {type: object, properties: {pin: {type: integer}}, dependentRequired: {}, dependentSchemas: {}, $defs: {}}
      fits: [{pin: 4}]
