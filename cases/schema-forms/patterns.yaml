purpose: The classes, quantifiers, groups and anchors of patterns.
support: strict
keywords:
  pattern:
    - {schema: {type: string, pattern: '^[a-z]+-[0-9]{2}$'}, fits: [oak-12], breaks: [Oak-12]}
    - {name: a pattern with no anchor, schema: {type: string, pattern: oak}, fits: [an oak tree], breaks: [elm]}
    - name: 'a pattern with only `^`'
      builds_on: a pattern with no anchor
      schema: {type: string, pattern: '^oak'}
      fits: [oak tree]
      breaks: [an oak]
    - name: 'a pattern with only `$`'
      builds_on: a pattern with no anchor
      schema: {type: string, pattern: 'oak$'}
      fits: [an oak]
      breaks: [oak tree]
    - {name: a pattern that is empty, builds_on: a pattern with no anchor, schema: {type: string, pattern: ''}, fits: [anything]}
    - {name: 'a pattern with `|` at its top level', schema: {type: string, pattern: '^oak$|^elm$'}, fits: [elm], breaks: [oakelm]}
    - {name: 'a pattern with `|` in a group', schema: {type: string, pattern: '^(oak|elm)s$'}, fits: [elms], breaks: [oak]}
    - {name: a pattern with an empty alternative, schema: {type: string, pattern: '^(|un)do$'}, fits: [do], breaks: [redo]}
    - {name: 'a pattern with `(?:`', schema: {type: string, pattern: '^(?:ab)+$'}, fits: [abab], breaks: [aba]}
    - {name: a pattern with repeated groups in a group, schema: {type: string, pattern: '^[a-z]+(-([0-9]+x?)+)*$'}, fits: [a-1x2-3], breaks: [a-]}
    - {name: 'a pattern with `?` and `*`', schema: {type: string, pattern: '^ab?c*$'}, fits: [a, abcc], breaks: [abb]}
    - {name: 'a pattern with `{n}` after a letter', schema: {type: string, pattern: '^ab{2}$'}, fits: [abb], breaks: [abab]}
    - {name: 'a pattern with `{n,}`', schema: {type: string, pattern: '^[a-z]{3,}$'}, fits: [birch], breaks: [ab]}
    - {name: 'a pattern with `{n,m}`', schema: {type: string, pattern: '^(ab){1,2}$'}, fits: [abab], breaks: [ababab]}
    - {name: a pattern with a count of thousands, schema: {type: string, pattern: '^[a-z]{1,2048}$'}, fits: [oak], breaks: [Oak]}
    - {name: a pattern with a lazy quantifier, schema: {type: string, pattern: '^a+?b*?c??d{1,2}?e{1}?f{1,}?$'}, fits: [aabdef], breaks: [bdef]}
    - {name: 'a pattern with `.`', schema: {type: string, pattern: '^a.z$'}, fits: [a-z, aéz], breaks: [az]}
    - {name: 'a pattern with `.*`', schema: {type: string, pattern: '^a.*z$'}, fits: [a to z], breaks: [abc]}
    - {name: a pattern with a negated class, schema: {type: string, pattern: '^[^/]+$'}, fits: [one part], breaks: [a/b]}
    - {name: 'a pattern with `-` at the edge of a class', schema: {type: string, pattern: '^[-a][b-]$'}, fits: ['--'], breaks: ['-c']}
    - {name: a pattern with operators in a class, schema: {type: string, pattern: '^[.*+?(){}|$^]+$'}, fits: ['(.*)'], breaks: [a]}
    - {name: 'a pattern with a space, `/`, `#` and `:`', schema: {type: string, pattern: '^a b/c#d:e$'}, fits: ['a b/c#d:e'], breaks: ['ab/c#d:e']}
    - {name: a pattern with a double quote, schema: {type: string, pattern: '^"[a-z]+"$'}, fits: ['"oak"'], breaks: [oak]}
    - {name: a pattern with letters outside ASCII, schema: {type: string, pattern: '^é[α-ω]+[一-龥]$'}, fits: [éβγ字], breaks: [ebc字]}
    - {name: a pattern on an array's items, schema: {type: array, items: {type: string, pattern: '^[a-z]+$'}}, fits: [[oak]], breaks: [[Oak]]}
    - {name: a pattern on a nullable string, schema: {type: [string, "null"], pattern: '^[a-z]+$'}, fits: [oak], breaks: [Oak]}
