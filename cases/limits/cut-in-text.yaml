purpose: An answer that the output limit cuts is reported as cut, and the same streamed or not.
sources: [vllm-project/vllm#57998, jundot/omlx#2817]
parameters:
  limit: [16, 33]
stream: [true]
tags: [smoke]
needed_by: [openai-sdk]
turns:
  - user: Describe in a hundred words how bread is made.
    request: {max_tokens: "${limit}"}
    twin: true
    model:
      - text: >-
          Flour, water, salt and yeast are mixed into a rough dough, which is kneaded until it turns smooth
          and springy. It then rests somewhere warm while gas slowly lifts it. The baker shapes each loaf,
          lets it rise once more, slashes its top, and slides it into a very hot oven for forty minutes.
    expect: {answer: cut}
