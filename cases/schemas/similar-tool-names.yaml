purpose: Tool names may be 64 characters long and differ only in punctuation.
stream: [true]
tools:
  - name: search
    description: Search everything.
    parameters: &query
      type: object
      properties:
        query: {type: string}
      required: [query]
  - {name: search-the-archive-of-letters-and-postcards-by-sender-or-subject, description: Do not use., parameters: {type: object, properties: {year: {type: integer}}, required: [year]}}
  - {name: search_the_archive_of_letters_and_postcards_by_sender_or_subject, description: Search the letters., parameters: *query}
turns:
  - user: Search the archive of letters for the word harvest.
    model:
      - call: search_the_archive_of_letters_and_postcards_by_sender_or_subject
        arguments: {query: harvest}
        write: {split: every-character}
