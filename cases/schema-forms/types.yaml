purpose: Types, enums and constants.
support: strict
keywords:
  type:
    - {name: a string, schema: {type: string}, fits: [harbour, two words], core: true}
    - {name: an integer, schema: {type: integer}, fits: [0, -12, 4096], breaks: [few, 1.5], core: true}
    - {name: a number, schema: {type: number}, fits: [3, -12.25], breaks: [some], core: true}
    - {name: a boolean, schema: {type: boolean}, fits: [true, false], breaks: [maybe], core: true}
    - {name: the type `null`, schema: {type: "null"}, fits: [null], breaks: [4]}
    - {name: a schema with several types, schema: {type: [integer, "null"]}, fits: [4, null], breaks: [few], core: true}
    - {name: a list of one type, builds_on: a schema with several types, schema: {type: [integer]}, fits: [7], breaks: [few]}
    - name: a list of types that starts with `null`
      builds_on: a schema with several types
      schema: {type: ["null", boolean]}
      fits: [true]
      breaks: [maybe]
    - name: a string or `null`
      builds_on: a schema with several types
      schema: {type: [string, "null"]}
      fits: [null, "null"]
      breaks: [3]
      nested: true
      core: true
    - name: a string or a number
      builds_on: a schema with several types
      schema: {type: [string, number]}
      fits: ["12", 12]
      breaks: [true]
      nested: true
  enum:
    - {schema: {type: string, enum: [high, higher, low]}, fits: [high, higher], breaks: [hi, highest], core: true}
    - {name: an enum of one value, schema: {type: string, enum: [only]}, fits: [only], breaks: [other]}
    - name: an enum with punctuation
      schema: {type: string, enum: [a.b, "a|b", "[x]*", "c++ (new)", a/b]}
      fits: ["a|b", "c++ (new)"]
      breaks: [axb]
    - {name: an enum with escapes, schema: {type: string, enum: ['a"b', 'c:\d', "e\nf"]}, fits: ['a"b', 'c:\d', "e\nf"], breaks: [b], nested: true}
    - {name: an enum outside ASCII, schema: {type: string, enum: [größe, 漢字, 😀]}, fits: [größe, 😀], breaks: [große]}
    - {name: an enum with an empty string, schema: {type: string, enum: ["", set]}, fits: [""], breaks: [unset]}
    - {name: an enum of integers, schema: {type: integer, enum: [-1, 10, 100]}, fits: [-1, 100], breaks: [11]}
    - {name: an enum of fractions, schema: {type: number, enum: [0.5, 1.25]}, fits: [1.25], breaks: [1.5]}
    - {name: an enum of booleans, schema: {type: boolean, enum: [true]}, fits: [true], breaks: [false]}
    - {name: a nullable enum, schema: {type: [string, "null"], enum: [asc, desc, null]}, fits: [desc, null], breaks: [up]}
  const:
    - {schema: {type: string, const: fixed}, fits: [fixed], breaks: [loose]}
    - {name: a constant of 0, schema: {type: integer, const: 0}, fits: [0], breaks: [1]}
    - {name: a constant of `false`, schema: {type: boolean, const: false}, fits: [false], breaks: [true]}
