purpose: An answer that ends with the first character of a call's marker is given whole, and its stream is closed.
tools: [get_weather]
turns:
  - user: Which sign means less than? End your answer with the sign itself.
    model:
      - text: Less than is written <
