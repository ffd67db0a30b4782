# No reference names a host, since a server might fetch it.
purpose: Every other kind of reference, and names that are easy to mistake.
support: ordinary
keywords:
  $ref:
    - name: a `$ref` beside an annotation
      schema: {$ref: "#/$defs/Count", description: How many., default: 1}
      top: &count {$defs: {Count: {type: integer}}}
      fits: [2]
      breaks: [two]
    - {name: a `$ref` beside a bound, schema: {$ref: "#/$defs/Count", maximum: 5}, top: *count, fits: [5], breaks: [6]}
    - {name: a `$ref` to a `$ref`, schema: {$ref: "#/$defs/Alias"}, top: {$defs: {Alias: {$ref: "#/$defs/Size"}, Size: {type: integer}}}, fits: [3], breaks: [three]}
    - {name: a `$ref` to another property, schema: {$ref: "#/properties/zz"}, top: {properties: {zz: {type: integer}}}, fits: [4], breaks: [four]}
    - name: a `$ref` with an index
      schema: {$ref: "#/$defs/Either/anyOf/1"}
      top: {$defs: {Either: {anyOf: [{type: boolean}, {type: integer}]}}}
      fits: [5]
      breaks: [true]
    - {name: a `$ref` with `~0` and `~1`, schema: {$ref: "#/$defs/a~1b~0c"}, top: {$defs: {a/b~c: {type: integer}}}, fits: [6], breaks: [six]}
    - {name: a `$ref` with percent-encoding, schema: {$ref: "#/$defs/Page%5BItem%5D"}, top: {$defs: {"Page[Item]": {type: integer}}}, fits: [7], breaks: [seven]}
    - name: definitions whose names differ only in punctuation
      schema: {type: object, properties: {one: {$ref: "#/$defs/my.type"}, two: {$ref: "#/$defs/my_type"}}, required: [one, two]}
      top: {$defs: {my.type: {type: integer}, my_type: {type: boolean}}}
      fits: [{one: 1, two: true}]
      breaks: [{one: 1, two: 2}]
    - name: definitions named like a grammar's rules
      schema: {type: object, properties: {one: {$ref: "#/$defs/root"}, two: {$ref: "#/$defs/string"}}, required: [one, two]}
      top: {$defs: {root: {type: integer}, string: {type: boolean}}}
      fits: [{one: 1, two: true}]
      breaks: [{one: 1, two: two}]
    - name: a `$ref` to `$defs` below the top
      schema: {$ref: "#/$defs/Outer/$defs/Inner"}
      top: {$defs: {Outer: {type: boolean, $defs: {Inner: {type: integer}}}}}
      fits: [8]
      breaks: [true]
    - {name: a `$ref` to an `$anchor`, schema: {$ref: "#depth"}, top: {$defs: {Depth: {$anchor: depth, type: integer}}}, fits: [9], breaks: [nine]}
  properties:
    - name: properties named like keywords
      schema:
        type: object
        properties: {$ref: &integer {type: integer}, description: *integer, enum: *integer, items: *integer, pattern: *integer, properties: *integer, required: *integer, title: *integer, type: *integer}
        required: [$ref, description, enum, items, pattern, properties, required, title, type]
      fits: [{$ref: 1, description: 2, enum: 3, items: 4, pattern: 5, properties: 6, required: 7, title: 8, type: 9}]
      breaks: [{$ref: 1}]
    - name: properties named with punctuation
      schema: {type: object, properties: {"1st": *integer, "a b": *integer, 'a"b': *integer, "a[]": *integer}, required: ["1st", "a b", 'a"b', "a[]"]}
      fits: [{"1st": 1, "a b": 2, 'a"b': 3, "a[]": 4}]
      breaks: [{"1st": 1}]
    - name: properties named outside ASCII
      schema: {type: object, properties: {名前: {type: string}, 年齢: *integer}, required: [名前, 年齢]}
      fits: [{名前: Ada, 年齢: 3}]
      breaks: [{名前: Ada, 年齢: old}]
