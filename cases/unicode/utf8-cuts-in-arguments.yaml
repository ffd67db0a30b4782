purpose: A token boundary at each place inside a character of two, three or four bytes leaves the arguments the same.
sources: [mudler/LocalAI#677]
parameters:
  cut:
    1-of-2: {character: ñ, after: 1, bytes: 2}
    1-of-3: {character: €, after: 1, bytes: 3}
    2-of-3: {character: €, after: 2, bytes: 3}
    1-of-4: {character: 🌍, after: 1, bytes: 4}
    2-of-4: {character: 🌍, after: 2, bytes: 4}
    3-of-4: {character: 🌍, after: 3, bytes: 4}
stream: [true]
tools: [save_note]
turns:
  - user: "For label ${cut.after} of ${cut.bytes}, save this as a note: sign ${cut.character} here"
    model:
      - call: save_note
        arguments: {text: "sign ${cut.character} here"}
        write:
          cut: {inside: "${cut.character}", after: "${cut.after}"}
