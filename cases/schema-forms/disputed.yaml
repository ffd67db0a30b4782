# OpenAI refuses these in any tool: an array with no `items`, a list as `items`, and a pattern that Python cannot compile.
purpose: Legal forms that OpenAI itself refuses.
support: disputed
keywords:
  pattern:
    - {name: 'a pattern with `\p`', schema: {type: string, pattern: '^\p{Lu}\P{Lu}$'}, fits: [Äb], breaks: [äb]}
    - name: 'a pattern with `\p` in a class'
      builds_on: 'a pattern with `\p`'
      schema: {type: string, pattern: '^[\p{L}\P{Script=Latin}][^\p{Nd}]$'}
      fits: [ßx]
      breaks: [ß1]
    - {name: 'a pattern with `\u{`', schema: {type: string, pattern: '^\u{1F600}[\u{61}-\u{63}]$'}, fits: ['😀b'], breaks: ['😀d']}
    - {name: 'a pattern with `\c`', schema: {type: string, pattern: '^a\cI?[^\cJ]$'}, fits: [ac], breaks: [acIb]}
    - {name: a pattern with a named group, schema: {type: string, pattern: '^(?<year>[0-9]{4})$'}, fits: ['2031'], breaks: ['31']}
    - name: 'a pattern with `\k`'
      builds_on: a pattern with a named group
      schema: {type: string, pattern: '^(?<one>[a-z])-\k<one>$'}
      fits: [a-a]
      breaks: [a-b]
    - {name: 'a pattern with `[^]`', schema: {type: string, pattern: '^a[^]b$'}, fits: [a-b], breaks: [ab]}
    - {name: 'a pattern with `[]`', schema: {type: string, pattern: '^ab[]?$'}, fits: [ab], breaks: ['ab]']}
    - {name: 'a pattern with `-` after a class escape', schema: {type: string, pattern: '^[\w-.]+$'}, fits: [a-b.c], breaks: [a/b]}
  items:
    - {name: an array with no `items`, schema: {type: array}, fits: [[], [1, two, null, {three: 3}]], breaks: [4]}
    - {name: a list of types with an array and no `items`, builds_on: an array with no `items`, schema: {type: [array, integer]}, fits: [[1]], breaks: [true]}
    - name: a list as `items`
      schema: {type: array, items: [{type: string}, {type: integer}], minItems: 2, maxItems: 2}
      fits: [[oak, 3]]
      breaks: [[3, oak]]
    - {name: "`true` in a list as `items`", builds_on: a schema that is `true` or `false`, schema: {type: array, items: [true]}, fits: [[oak]]}
  additionalItems:
    - {builds_on: a list as `items`, schema: {type: array, items: [{type: string}], additionalItems: {type: integer}}, fits: [[oak, 1]], breaks: [[oak, elm]]}
    - {name: "`additionalItems: false`", schema: {type: array, items: [{type: string}], additionalItems: false}, fits: [[oak]], breaks: [[oak, 1]]}
  prefixItems:
    - name: "`prefixItems` with no `items`"
      schema: {type: array, prefixItems: [{type: string}, {type: integer}], minItems: 2, maxItems: 2}
      fits: [[oak, 3]]
      breaks: [[3, oak]]
    - {name: "`true` in `prefixItems`", builds_on: a schema that is `true` or `false`, schema: {type: array, prefixItems: [true]}, fits: [[oak]]}
  unevaluatedItems:
    - {schema: {type: array, prefixItems: [{type: string}], unevaluatedItems: {type: integer}}, fits: [[oak, 1]], breaks: [[oak, elm]]}
    - {name: "`unevaluatedItems: false`", schema: {type: array, prefixItems: [{type: string}], unevaluatedItems: false}, fits: [[oak]], breaks: [[oak, 1]]}
