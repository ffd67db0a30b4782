purpose: The escapes of patterns, outside classes and inside them.
support: strict
keywords:
  pattern:
    - {name: 'a pattern with `\d`', schema: {type: string, pattern: '^\d{3}$'}, fits: ['123'], breaks: ['12d']}
    - {name: 'a pattern with `\w`', schema: {type: string, pattern: '^\w+$'}, fits: [oak_1], breaks: [oak-1]}
    - {name: 'a pattern with `\s`', schema: {type: string, pattern: '^a\sb$'}, fits: [a b], breaks: [asb]}
    - {name: 'a pattern with `\D`', builds_on: 'a pattern with `\d`', schema: {type: string, pattern: '^\D$'}, fits: [a], breaks: ['1']}
    - {name: 'a pattern with `\W`', builds_on: 'a pattern with `\w`', schema: {type: string, pattern: '^\W$'}, fits: ['-'], breaks: [W]}
    - {name: 'a pattern with `\S`', builds_on: 'a pattern with `\s`', schema: {type: string, pattern: '^a\Sb$'}, fits: [a-b], breaks: [a b]}
    - {name: 'a pattern with `\d` in a class', schema: {type: string, pattern: '^[\d.]+$'}, fits: ['1.2'], breaks: ['1.d']}
    - {name: 'a pattern with `\w` in a class', schema: {type: string, pattern: '^[\w-]+$'}, fits: [a-b_1], breaks: [a.b]}
    - {name: 'a pattern with `\s` in a class', schema: {type: string, pattern: '^[a-c\s]+$'}, fits: [a b], breaks: [asb]}
    - name: 'a pattern with `\D` in a class'
      builds_on: 'a pattern with `\d` in a class'
      schema: {type: string, pattern: '^[\D0]$'}
      fits: [a]
      breaks: ['1']
    - name: 'a pattern with `\W` in a negated class'
      builds_on: 'a pattern with `\w` in a class'
      schema: {type: string, pattern: '^[^\W_]+$'}
      fits: [a1]
      breaks: [a_1]
    - name: 'a pattern with `[\s\S]`'
      builds_on: 'a pattern with `\s` in a class'
      schema: {type: string, pattern: '^[\s\S]{2,5}$'}
      fits: [a b]
      breaks: [a]
    - {name: 'a pattern with `\.`', schema: {type: string, pattern: '^a\.b$'}, fits: [a.b], breaks: [axb]}
    - {name: a pattern with escaped operators, schema: {type: string, pattern: '^\^\$\*\+\?\|$'}, fits: ['^$*+?|'], breaks: ['^$']}
    - {name: a pattern with escaped brackets, schema: {type: string, pattern: '^\(\)\[\]\{\}$'}, fits: ['()[]{}'], breaks: ['()']}
    - {name: 'a pattern with `\/`', schema: {type: string, pattern: '^a\/b$'}, fits: [a/b], breaks: [ab]}
    - {name: 'a pattern with `\\`', schema: {type: string, pattern: '^a\\d$'}, fits: ['a\d'], breaks: [a1]}
    - {name: 'a pattern with `\-` in a class', schema: {type: string, pattern: '^[a\-z]+$'}, fits: [a-z], breaks: [b]}
    - {name: a pattern with escaped operators in a class, schema: {type: string, pattern: '^[\^\$\.\*\+\?\|\/]+$'}, fits: ['^./'], breaks: [a]}
    - {name: a pattern with escaped brackets in a class, schema: {type: string, pattern: '^[\(\)\[\]\{\}]+$'}, fits: ['[{}]'], breaks: [a]}
    - {name: 'a pattern with `\\` in a class', schema: {type: string, pattern: '^[a-z\\]+$'}, fits: ['a\b'], breaks: [a/b]}
    - {name: 'a pattern with `\n`, `\r` and `\t`', schema: {type: string, pattern: '^a\r?\n\tb$'}, fits: ["a\n\tb"], breaks: [antb]}
    - {name: 'a pattern with `\n`, `\r` and `\t` in a class', schema: {type: string, pattern: '^[^\n\r\t]{3}$'}, fits: [n r], breaks: ["a\nb"]}
    - {name: 'a pattern with `\f` and `\v`', schema: {type: string, pattern: '^a\f?\v?[^\f\v]$'}, fits: [af], breaks: [afvb]}
    - {name: 'a pattern with `\x`', schema: {type: string, pattern: '^\x41[\x61-\x63]$'}, fits: [Ab], breaks: [Ad]}
    - {name: 'a pattern with `\u`', schema: {type: string, pattern: '^\u00e9[\u4e00-\u9fa5]$'}, fits: [é字], breaks: [éu]}
