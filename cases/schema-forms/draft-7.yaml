purpose: A schema that declares draft 7, with the keywords that later drafts replaced.
support: ordinary
keywords:
  $schema:
    - {name: the `$schema` of draft 7, schema: {type: integer}, top: &draft {$schema: "http://json-schema.org/draft-07/schema#"}, fits: [1], breaks: [one]}
  $id:
    - {schema: {type: integer}, top: {$id: "urn:example:arguments"}, fits: [2], breaks: [two]}
  definitions:
    - {schema: {$ref: "#/definitions/Count"}, top: {definitions: {Count: {type: integer}, Anything: true}}, fits: [3], breaks: [three]}
  dependencies:
    - schema: {type: object, properties: &card {card: {type: string}, pin: {type: integer}}, dependencies: {card: [pin]}}
      top: *draft
      fits: [{card: blue, pin: 4}]
      breaks: [{card: blue}]
    - name: a schema in `dependencies`
      schema: {type: object, properties: *card, dependencies: {card: {required: [pin]}, pin: true, unused: []}}
      top: *draft
      fits: [{card: blue, pin: 4}]
      breaks: [{card: blue}]
    - {name: empty `dependencies` and `definitions`, schema: {type: object, properties: *card, dependencies: {}, definitions: {}}, fits: [{pin: 4}]}
