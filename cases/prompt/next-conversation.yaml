purpose: A new conversation that shares a long system prompt with the one before holds nothing else of it.
sources: [ml-explore/mlx-lm#975]
apis: [chat]
not_on: {responses: the cache lies below the APIs, messages: the cache lies below the APIs}
stream: [false]
# Another case's request could take the place of the first one in the server's cache.
alone: true
system: |-
  You answer the telephone for a small library in a harbour town. The library opens at nine on weekdays and at ten on Saturdays, and it closes at six.

  Readers may borrow eight books for three weeks, and may renew each of them twice unless someone is waiting for it. Maps, charts and the parish records stay in the reading room.

  Speak plainly and briefly. If you do not know an answer, say so, and offer to ask the librarian, who is in every day except Wednesday.

  Never give out what another reader has borrowed, and never promise a book that is not on the shelf.
turns:
  - user: Whaling logs, may I take those home with me?
    model:
      - text: They stay in the reading room.
  - fresh: true
    user: At what hour do you open on a Saturday?
    mirror: true
