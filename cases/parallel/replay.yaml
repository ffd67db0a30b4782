purpose: The server accepts its own two calls as history, and both results reach the model.
sources: [BerriAI/litellm#33678]
tools: [get_weather]
request: {parallel_tool_calls: true}
turns:
  - user: Compare the weather in Bergen and in Seville, with two calls at once.
    model:
      - call: get_weather
        arguments: {city: Bergen}
      - call: get_weather
        arguments: {city: Seville}
  - results: [Steady drizzle over the fjord at 9 degrees, Cloudless over the old town at 31 degrees]
    tripwire:
      missing: Steady drizzle over the fjord
      means: the first of two tool results never reached the model
    model:
      - text: Bergen is wet and cool, and Seville is hot.
