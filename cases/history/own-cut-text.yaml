purpose: The server takes back its own answer that the output limit cut.
turns:
  - user: List the twelve months of the year, then the seven days of the week, then the four seasons.
    request: {max_tokens: 16}
    model:
      - text: >-
          January, February, March, April, May, June, July, August, September, October, November, December;
          Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday; spring, summer, autumn, winter.
    expect: {answer: cut}
  - user: You were cut off. Just name the last season.
    model:
      - text: Winter.
