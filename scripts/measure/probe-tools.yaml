purpose: MCP tools with every keyword of JSON Schema and with awkward names, to see what a client makes of them.
server: depot
# A client may rename a tool, so each is found again by its description.
tools:
  - name: every_keyword
    description: Probe with every keyword.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      $comment: A comment.
      title: Every keyword
      description: The root.
      type: object
      $defs:
        Point: {type: object, properties: {y: {type: number}, x: {type: number}}, required: [x]}
        Tree: {type: object, properties: {children: {type: array, items: {$ref: "#/$defs/Tree"}}}}
        Unused: {type: string}
      definitions:
        Old: {type: integer}
      properties:
        text: {type: string, minLength: 1, maxLength: 9, pattern: "^a", format: date, default: a, examples: [a]}
        noted: {type: string, title: Noted, description: A note., deprecated: true, readOnly: false, writeOnly: false}
        encoded: {type: string, contentEncoding: base64, contentMediaType: image/png, x-vendor: 1}
        number: {type: number, minimum: 0, maximum: 9, multipleOf: 0.5}
        integer: {type: integer, exclusiveMinimum: 0, exclusiveMaximum: 9}
        choice: {type: string, enum: [a, b]}
        untyped_choice: {enum: [a, b]}
        constant: {const: a}
        nullable: {type: [string, "null"]}
        openapi_nullable: {type: string, nullable: true}
        list: {type: array, items: {type: string}, minItems: 1, maxItems: 3, uniqueItems: true}
        bare_list: {type: array}
        pair: {type: array, prefixItems: [{type: string}, {type: integer}], unevaluatedItems: {type: string}}
        holding: {type: array, items: {type: string}, contains: {type: string}, minContains: 1, maxContains: 2}
        bare_object: {type: object}
        map:
          type: object
          additionalProperties: {type: integer}
          patternProperties: {"^a": {type: integer}}
          propertyNames: {type: string}
          minProperties: 1
          maxProperties: 3
        dependent:
          type: object
          properties: {a: {type: string}}
          dependentRequired: {a: [b]}
          dependentSchemas: {a: {required: [b]}}
          unevaluatedProperties: {type: string}
        any_of: {anyOf: [{type: string}, {type: "null"}]}
        one_of: {oneOf: [{type: string}, {type: integer}]}
        all_of: {allOf: [{type: string}, {type: string}]}
        negated: {type: string, not: {type: string, enum: [a]}}
        conditional: {type: string, if: {type: string}, then: {type: string}, else: {type: string}}
        reference: {$ref: "#/$defs/Point"}
        old_reference: {$ref: "#/definitions/Old"}
        tree: {$ref: "#/$defs/Tree"}
        anything: {}
        true_schema: {type: object, properties: {inner: true}}
      required: [text]
  - name: no_properties
    description: Probe with no properties.
    parameters: {type: object}
  - name: kebab-case
    description: Probe with a hyphen.
    parameters: &plain {type: object, properties: {path: {type: string}}, required: [path]}
  - name: files.read
    description: Probe with a dot.
    parameters: *plain
  - name: files/write
    description: Probe with a slash.
    parameters: *plain
  - name: long_name_0123456789_0123456789_0123456789_0123456789_0123456789_0123456789
    description: Probe with a long name.
    parameters: *plain
