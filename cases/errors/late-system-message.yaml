purpose: A system message in mid-conversation, which strict templates refuse, is served or gets a 4xx before any stream starts.
sources: [lemonade-sdk/lemonade#2674]
turns:
  - history:
      - user: Name a river in Egypt.
      - assistant:
          - text: The Nile.
      - system: From here on, answer in full sentences.
    user: And now name a river in Austria.
    model:
      - text: The Danube flows through Austria.
    expect: {answer: served-or-refused}
