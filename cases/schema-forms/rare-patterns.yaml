purpose: Rare escapes, and what JavaScript allows in a pattern only without the flag `u`.
support: ordinary
keywords:
  pattern:
    - {name: a pattern with an anchor in a group, schema: {type: string, pattern: '(^|/)src(/|$)'}, fits: [a/src], breaks: [asrc]}
    - {name: 'a pattern with `\b` in a class', schema: {type: string, pattern: '^[^\b]b$'}, fits: [bb], breaks: [bbb]}
    - {name: 'a pattern with `\0`', schema: {type: string, pattern: '^\0?[^\0]{2}$'}, fits: ['00'], breaks: ['000']}
    - {name: 'a pattern with `[` and `&&` in a class', schema: {type: string, pattern: '^[a[&&]+$'}, fits: ['a[&'], breaks: [b]}
    - {name: a pattern with a brace that starts no count, schema: {type: string, pattern: '^{[a-z]+}$'}, fits: ['{oak}'], breaks: [oak]}
    - {name: 'a pattern with `\-`', schema: {type: string, pattern: '^a\-b$'}, fits: [a-b], breaks: [ab]}
    - name: a pattern with needless escapes
      schema: {type: string, pattern: '^\!\"?\#\%\&\''\,\:\;\<\=\>\@\_\`\~\ a$'}
      fits: ["!#%&',:;<=>@_`~ a"]
      breaks: [a]
    - name: a pattern with needless escapes in a class
      schema: {type: string, pattern: '^[\!\"\#\%\&\''\,\:\;\<\=\>\@\_\`\~\ ]+$'}
      fits: ['@_:']
      breaks: [a]
    - {name: a pattern with an emoji, schema: {type: string, pattern: '^😀+$'}, fits: ['😀😀'], breaks: [a]}
