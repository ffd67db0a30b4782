purpose: Patterns that look ahead or back.
support: ordinary
keywords:
  pattern:
    - {name: a pattern with a lookahead, schema: {type: string, pattern: '^(?=.*[0-9])[a-z0-9]+$'}, fits: [oak1], breaks: [oak]}
    - name: a pattern with a negative lookahead
      builds_on: a pattern with a lookahead
      schema: {type: string, pattern: '^(?!\.)[a-z.]+$'}
      fits: [a.b]
      breaks: ['.ab']
    - name: a pattern with a lookbehind
      builds_on: a pattern with a lookahead
      schema: {type: string, pattern: '^[a-z]+(?<=k)$'}
      fits: [oak]
      breaks: [elm]
    - name: a pattern with a negative lookbehind
      builds_on: a pattern with a lookahead
      schema: {type: string, pattern: '^[a-z-]+(?<!-)$'}
      fits: [a-b]
      breaks: [ab-]
    - {name: 'a pattern with `\b`', schema: {type: string, pattern: '^a\b[a-z-]b$'}, fits: [a-b], breaks: [axb]}
    - {name: 'a pattern with `\B`', builds_on: 'a pattern with `\b`', schema: {type: string, pattern: '^a\B[a-z-]b$'}, fits: [axb], breaks: [a-b]}
    - {name: a pattern with a backreference, schema: {type: string, pattern: '^([a-z])-\1$'}, fits: [a-a], breaks: [a-b]}
