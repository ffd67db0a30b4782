purpose: Each message of a conversation is in the prompt once, whole, in its place and with its role. None of it is in the next conversation's.
system: |-
  You advise travellers. Keep to these forms:
    <place> & <country>, as in "Zürich" – or 東京
  Never guess.
turns:
  - history:
      - user: Name a river that flows through the north of Spain.
      - assistant: [{text: The Ebro does; it reaches the sea south of Tarragona.}]
      - user: "Which one is the longest in Poland?\n\n\tI mean within its borders, if a < b & b > c."
      - assistant: [{text: "That would be the Vistula:\n  - Polish: Wisła\n  - length: 1,047 km"}]
    user: And which of the two carries more water?
    mirror: true
  - fresh: true
    user: What is the capital of Peru, and how high does it lie?
    mirror: true
