# None of these demands anything, so none has a value that breaks it.
purpose: Annotations, the remaining formats, and keywords of other standards.
support: ordinary
keywords:
  $schema:
    - {name: the `$schema` of draft 2020-12, schema: &integer {type: integer}, top: {$schema: "https://json-schema.org/draft/2020-12/schema"}, fits: [1]}
  $vocabulary:
    - {schema: *integer, top: {$vocabulary: {"https://json-schema.org/draft/2020-12/vocab/core": true}}, fits: [2]}
    - {name: an empty `$vocabulary`, schema: {type: integer, $vocabulary: {}}, fits: [3]}
  $comment:
    - {schema: {type: integer, $comment: Generated.}, fits: [4]}
  title:
    - {schema: {type: integer, title: Page Size}, top: {title: Arguments}, fits: [5]}
  description:
    - {schema: {type: integer, description: "Use \"quotes\", {{ braces }}, <tags> & a\nline break."}, fits: [6]}
    - {name: empty annotations, schema: {type: integer, title: "", description: "", $comment: "", examples: []}, fits: [7]}
  default:
    - {schema: {type: integer, default: 20}, fits: [8]}
    - {name: a `default` of `null`, schema: {type: string, default: null}, fits: [oak]}
    - name: a `default` of each other type
      schema: {type: object, properties: {all: {type: boolean, default: false}, tags: {type: array, items: {type: string, default: ""}, default: []}}}
      fits: [{all: true}]
    - name: a `default` that looks like a schema
      schema: {type: object, additionalProperties: true, default: {$ref: "#/nowhere", type: round}}
      fits: [{size: 1}]
  examples:
    - {schema: {type: integer, examples: [1, {two: [2]}]}, fits: [9]}
  deprecated:
    - {schema: {type: integer, deprecated: true}, fits: [10]}
  readOnly:
    - {schema: {type: integer, readOnly: false, writeOnly: true}, fits: [11]}
  contentEncoding:
    - {schema: {type: string, contentEncoding: base64, contentMediaType: image/png}, fits: [aGVsbG8=]}
  contentSchema:
    - {schema: {type: string, contentMediaType: application/json, contentSchema: {type: integer}}, fits: ["1"], nested: true}
    - {name: "`contentSchema: true`", schema: {type: string, contentSchema: true}, fits: [elm]}
  nullable:
    - {schema: {type: string, nullable: true}, fits: [harbour]}
  x-order:
    - {name: unknown keywords, schema: {type: integer, x-order: 1, example: 5, enumNames: [one], ui: {widget: dial}}, fits: [12]}
  format:
    - {name: the format `uri`, schema: {type: string, format: uri}, fits: ["https://example.org/a?b=c"]}
    - {name: the format `uri-reference`, schema: {type: string, format: uri-reference}, fits: [../a]}
    - {name: the format `uri-template`, schema: {type: string, format: uri-template}, fits: ["/a/{id}"]}
    - {name: the format `iri`, schema: {type: string, format: iri}, fits: ["urn:example:é"]}
    - {name: the format `iri-reference`, schema: {type: string, format: iri-reference}, fits: [../é]}
    - {name: the format `idn-email`, schema: {type: string, format: idn-email}, fits: [zoë@example.org]}
    - {name: the format `idn-hostname`, schema: {type: string, format: idn-hostname}, fits: [bücher.example]}
    - {name: the format `json-pointer`, schema: {type: string, format: json-pointer}, fits: [/a/0]}
    - {name: the format `relative-json-pointer`, schema: {type: string, format: relative-json-pointer}, fits: [1/a]}
    - {name: the format `regex`, schema: {type: string, format: regex}, fits: [a+]}
    - {name: an unknown format, schema: {type: string, format: file-path}, fits: [src/main.py]}
    - {name: a format on an integer, schema: {type: integer, format: int64}, fits: [13]}
    - {name: a format on a number, schema: {type: number, format: double}, fits: [1.5]}
