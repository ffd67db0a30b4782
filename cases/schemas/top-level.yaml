purpose: A tool whose parameters are a reference, a union or a map is refused, or else its arguments keep their types.
parameters:
  top:
    ref: {$ref: "#/$defs/Pages", $defs: {Pages: &pages {type: object, properties: {pages: &list {type: array, items: {type: integer}}}, required: [pages]}}}
    any-of: {type: object, anyOf: [&all {type: object, properties: {all: {type: boolean}}, required: [all]}, *pages]}
    one-of: {type: object, oneOf: [*all, *pages]}
    all-of: {type: object, allOf: [*pages]}
    no-type: {properties: {pages: *list}}
    map: {type: object, additionalProperties: *list}
apis: [chat]
not_on: {responses: "it is about the engine, which every API shares", messages: "it is about the engine, which every API shares"}
stream: [true]
tools:
  - {name: scan_pages, description: Scan pages., parameters: "${top}"}
turns:
  - user: Scan the pages 4 and 7 of the booklet.
    request: {max_tokens: 96}
    model:
      - call: scan_pages
        arguments: {pages: [4, 7]}
    expect: {answer: served-or-refused}  # OpenAI takes only a plain object here.
