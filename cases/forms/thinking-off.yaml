purpose: With thinking switched off in each usual way, a text, a call and a JSON answer arrive as such, or the switch is refused.
sources: [ggml-org/llama.cpp#27134]
# Only `effort-none` and `disabled` on Messages are in a specification, and a model need not have them.
parameters:
  way:
    template-enable_thinking:
      needs: [template-variables]
      apis: [chat]
      stream: [true, false]
      request: {fields: {chat_template_kwargs: {enable_thinking: false}}}
    template-thinking:
      needs: [template-variables]
      apis: [chat]
      stream: [true]
      request: {fields: {chat_template_kwargs: {thinking: false}}}
    template-both:
      needs: []
      apis: [responses]
      stream: [false]
      request: {fields: {chat_template_kwargs: {enable_thinking: false, thinking: false}}}
    effort-none:
      needs: [thinking-off]
      apis: [chat, responses]
      stream: [true]
      request: {chat: {reasoning_effort: none}, responses: {reasoning: {effort: none}}}
    disabled:
      needs: []
      apis: [chat, messages]
      stream: [true]
      request: {fields: {thinking: {type: disabled}}}
    reasoning-effort-none:
      needs: []
      apis: [chat]
      stream: [false]
      request: {fields: {reasoning: {effort: none}}}
    reasoning-not-enabled:
      needs: []
      apis: [chat]
      stream: [false]
      request: {fields: {reasoning: {enabled: false}}}
    think:
      needs: []
      apis: [chat]
      stream: [false]
      request: {fields: {think: false}}
    enable_thinking:
      needs: []
      apis: [chat]
      stream: [false]
      request: {fields: {enable_thinking: false}}
needs: ${way.needs}
apis: ${way.apis}
stream: ${way.stream}
request: ${way.request}
turns:
  - user: Straight away, name the capital of Uruguay.
    model:
      - text: It is Montevideo.
    expect: {answer: served-or-refused}
  - fresh: true
    tools: [get_weather]
    user: Straight away, get the weather in the city of Salto.
    model:
      - call: get_weather
        arguments: {city: Salto}
    expect: {answer: served-or-refused}
  - fresh: true
    user: Straight away, give the capital of Paraguay as JSON, under the key city.
    request:
      json_output:
        type: object
        properties:
          city: {type: string}
        required: [city]
        additionalProperties: false
    model:
      - text: '{"city": "Asuncion"}'
    expect: {answer: served-or-refused}
