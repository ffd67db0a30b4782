# Other projects' files that the tests are held against. `response` counts the exchanges of a cassette from 0.
- repository: pydantic/pydantic-ai
  commit: 4fda38988f2939fa6ea9cdefcf120693e10ef491
  licence: MIT
  files:
    recorded-messages/anthropic-messages-01.sse:
      path: tests/models/cassettes/test_anthropic/test_request_stream_fallback_for_high_max_tokens.yaml
      sha256: "ea18393c99421509be3f86e6dff904b1b66c25248634cadd97a24c7b303244aa"
      response: 0
    recorded-messages/anthropic-messages-02.sse:
      path: tests/models/cassettes/test_anthropic/test_anthropic_model_thinking_part_stream.yaml
      sha256: "65242cf43f844d1c2d43dfe428e475951f1eb0209cb3fa45d403e4d7c73c5679"
      response: 0
    recorded-messages/anthropic-messages-04.sse:
      path: tests/models/cassettes/test_anthropic/test_anthropic_model_thinking_part_redacted_stream.yaml
      sha256: "79dfb57bebdf2508119f740b52c3670ba6b51b47a2ed35c522c54105f7624215"
      response: 0
    recorded-messages/anthropic-messages-19.sse:
      path: tests/cassettes/test_tool_search/test_anthropic_native_tool_search_streaming.yaml
      sha256: "d8b69d95edff91a21f59f08151be26743e34f87d7d22ba95f5407ed398bfc70d"
      response: 0
    recorded-messages/anthropic-messages-20.sse:
      path: tests/models/cassettes/test_anthropic/test_anthropic_code_execution_tool_stream.yaml
      sha256: "ca68200351d5285c103b2f93450efd2238d579286e65531fd39798598c758976"
      response: 0
    recorded-messages/anthropic-messages-23.sse:
      path: tests/models/cassettes/test_anthropic/test_anthropic_compaction_usage_with_cache_streaming.yaml
      sha256: "772396f9c6e0acb9aab346df89aff31a97a2e844867bffaa58eb48daa00b4285"
      response: 0
    recorded-streams/bedrock-responses-01.sse:
      path: tests/models/cassettes/test_bedrock_mantle/test_reused_tool_call_ids[stream].yaml
      sha256: "d138046413daf8ab734321fa0f20a69d261f2d93605828c19a2ef4f52d0d8107"
      response: 0
    recorded-streams/bedrock-responses-02.sse:
      path: tests/models/cassettes/test_bedrock_mantle/test_reused_tool_call_ids[stream].yaml
      sha256: "d138046413daf8ab734321fa0f20a69d261f2d93605828c19a2ef4f52d0d8107"
      response: 1
    recorded-streams/deepseek-chat-01.sse:
      path: tests/models/cassettes/test_deepseek/test_deepseek_model_thinking_stream.yaml
      sha256: "461a8d650796fed147e78702a39d7eb73245ce090b501d99c7eeb25315acda95"
      response: 0
    recorded-streams/deepseek-responses-01.sse:
      path: tests/models/cassettes/test_deepseek_responses/test_deepseek_responses[function_tool_stream].yaml
      sha256: "e0a83e869c1389ad79ff81194e2990297ec5db49a5bd40a52446ca345afc547c"
      response: 0
    recorded-streams/deepseek-responses-02.sse:
      path: tests/models/cassettes/test_deepseek_responses/test_deepseek_responses[function_tool_stream].yaml
      sha256: "e0a83e869c1389ad79ff81194e2990297ec5db49a5bd40a52446ca345afc547c"
      response: 1
    recorded-streams/groq-chat-01.sse:
      path: tests/models/cassettes/test_groq/test_groq_model_web_search_tool_stream.yaml
      sha256: "29f6dce6627e2f6a751271f2a0fe61cc9c1d9bb7f7a32253850097aa4d4f99d5"
      response: 0
    recorded-streams/groq-chat-02.sse:
      path: tests/models/cassettes/test_groq/test_tool_use_failed_error_streaming.yaml
      sha256: "b17178dc6cce029952f70e2305baa7cb5f1611fa505cc2491d16dc03c39e4053"
      response: 0
    recorded-streams/groq-chat-04.sse:
      path: tests/models/cassettes/test_groq/test_tool_use_failed_error_streaming.yaml
      sha256: "b17178dc6cce029952f70e2305baa7cb5f1611fa505cc2491d16dc03c39e4053"
      response: 2
    recorded-streams/groq-chat-05.sse:
      path: tests/models/cassettes/test_groq/test_tool_use_failed_error_streaming_with_text.yaml
      sha256: "85957f07d5d040a1cb4c63f62f4796e37cced7cad4e5f53775093c66ef180f3d"
      response: 0
    recorded-streams/openai-chat-01.sse:
      path: tests/cassettes/test_dbos/test_complex_agent_run_in_workflow.yaml
      sha256: "612547fad9e67da543869af2d5a117c0d50d1b281df0422e8705f7db627e28de"
      response: 0
    recorded-streams/openai-chat-02.sse:
      path: tests/cassettes/test_dbos/test_complex_agent_run_in_workflow.yaml
      sha256: "612547fad9e67da543869af2d5a117c0d50d1b281df0422e8705f7db627e28de"
      response: 1
    recorded-streams/openai-chat-04.sse:
      path: tests/cassettes/test_dbos/test_dbos_agent_iter.yaml
      sha256: "98d0b8b3852ad720279be3bc84c8378acafd448cfe01c335be834b5ad9e1d03c"
      response: 0
    recorded-streams/openai-chat-05.sse:
      path: tests/cassettes/test_dbos/test_dbos_agent_run_stream.yaml
      sha256: "100ce3f1eabbfc7ae25e79bddd39227d7a99470cd8947579b387fe71448db16d"
      response: 0
    recorded-streams/openai-chat-07.sse:
      path: tests/cassettes/test_dbos/test_multiple_agents.yaml
      sha256: "5c5cd7921c0c91b071b99cc81b300932e159958f73ef7fa777654d3da7253424"
      response: 2
    recorded-streams/openai-chat-08.sse:
      path: tests/cassettes/test_dbos/test_multiple_agents.yaml
      sha256: "5c5cd7921c0c91b071b99cc81b300932e159958f73ef7fa777654d3da7253424"
      response: 3
    recorded-streams/openai-chat-10.sse:
      path: tests/cassettes/test_prefect/test_complex_agent_run_in_flow.yaml
      sha256: "5b3b8dc56821056440e8dc82106914c3b7723c0dbcb7cb894395796af3580592"
      response: 1
    recorded-streams/openai-chat-11.sse:
      path: tests/cassettes/test_prefect/test_complex_agent_run_in_flow.yaml
      sha256: "5b3b8dc56821056440e8dc82106914c3b7723c0dbcb7cb894395796af3580592"
      response: 2
    recorded-streams/openai-chat-13.sse:
      path: tests/cassettes/test_prefect/test_multiple_agents.yaml
      sha256: "d11ae3f2b44b6095520a84d83b28ee67e1e16649f8244ea6ebff67670962fab3"
      response: 1
    recorded-streams/openai-chat-14.sse:
      path: tests/cassettes/test_prefect/test_multiple_agents.yaml
      sha256: "d11ae3f2b44b6095520a84d83b28ee67e1e16649f8244ea6ebff67670962fab3"
      response: 2
    recorded-streams/openai-chat-16.sse:
      path: tests/cassettes/test_prefect/test_prefect_agent_iter.yaml
      sha256: "3367c08c1623443a429e86d861c0917389f82ec581e4ce921fa79a2fd2577156"
      response: 0
    recorded-streams/openai-chat-17.sse:
      path: tests/cassettes/test_prefect/test_prefect_agent_run_stream.yaml
      sha256: "45f2d12cafcfcd8e20bdb04236fc44cb9a15d47ab0f8632fd6ec36f2169be478"
      response: 0
    recorded-streams/openai-chat-19.sse:
      path: tests/cassettes/test_prefect/test_run_stream_in_flow.yaml
      sha256: "004d35a52615b4f2cea1856e54256dea8e7a0a7d9ee7b62883cd4e55b6ef7b09"
      response: 0
    recorded-streams/openai-chat-20.sse:
      path: tests/cassettes/test_temporal/test_complex_agent_run.yaml
      sha256: "412b13114c28ea445497ddac56108914ff78fd792f47c2ead802ce3b37c550fe"
      response: 0
    recorded-streams/openai-chat-22.sse:
      path: tests/cassettes/test_temporal/test_complex_agent_run.yaml
      sha256: "412b13114c28ea445497ddac56108914ff78fd792f47c2ead802ce3b37c550fe"
      response: 2
    recorded-streams/openai-chat-23.sse:
      path: tests/cassettes/test_temporal/test_temporal_agent_run_stream_events.yaml
      sha256: "b6ee45f8e45e0c3007507ce3abfac2c865b0399857b5560cbeab7ee37886b2f6"
      response: 0
    recorded-streams/openai-chat-25.sse:
      path: tests/models/cassettes/test_openai/test_run_stream_sync_streams_real_model.yaml
      sha256: "5f83e117bc1ff3bff67ea8aa3e06e9819f8da62c2b2884bc5c8bfb9f328305b1"
      response: 0
    recorded-streams/openai-chat-26.sse:
      path: tests/models/cassettes/test_openai/test_run_stream_sync_streams_real_model.yaml
      sha256: "5f83e117bc1ff3bff67ea8aa3e06e9819f8da62c2b2884bc5c8bfb9f328305b1"
      response: 1
    recorded-streams/openai-responses-01.sse:
      path: tests/cassettes/test_tool_search/test_openai_client_tool_search_streaming.yaml
      sha256: "5940e0aefa463061428babe9bf3caa8bd51a8a845a3a51f4bcf7903114f5c8b9"
      response: 0
    recorded-streams/openai-responses-02.sse:
      path: tests/cassettes/test_tool_search/test_openai_client_tool_search_streaming.yaml
      sha256: "5940e0aefa463061428babe9bf3caa8bd51a8a845a3a51f4bcf7903114f5c8b9"
      response: 1
    recorded-streams/openai-responses-04.sse:
      path: tests/cassettes/test_tool_search/test_openai_native_tool_search_streaming.yaml
      sha256: "f7bf4643c1bd78c158ad63a92f1cedf9defea51acab61aab1d5a9908b4305413"
      response: 0
    recorded-streams/openai-responses-05.sse:
      path: tests/cassettes/test_tool_search/test_openai_native_tool_search_streaming.yaml
      sha256: "f7bf4643c1bd78c158ad63a92f1cedf9defea51acab61aab1d5a9908b4305413"
      response: 1
    recorded-streams/openai-responses-07.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_conversation_id_streaming_provider_details.yaml
      sha256: "879dd35eebe180f51eb7a95d4736f94cedd0f64fd005b0307e6df5b38829f07c"
      response: 1
    recorded-streams/openai-responses-08.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_include_raw_annotations_streaming.yaml
      sha256: "301fc2142e00115ad2f175a8d953eed4716a184462538a87ae598593d5e62b93"
      response: 0
    recorded-streams/openai-responses-10.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_include_raw_annotations_streaming.yaml
      sha256: "301fc2142e00115ad2f175a8d953eed4716a184462538a87ae598593d5e62b93"
      response: 2
    recorded-streams/openai-responses-11.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_compact_stateful_mode_stream.yaml
      sha256: "1ea8840c6bb89600b4d6f8059e594fec25ec4043426b6e755d1a243b120898d3"
      response: 3
    recorded-streams/openai-responses-13.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_model_mcp_server_tool_stream.yaml
      sha256: "ae34c659e39affb5c08749969c06a38dc0d659f01d6e032ef84769ac1b002127"
      response: 0
    recorded-streams/openai-responses-14.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_model_web_search_tool_stream.yaml
      sha256: "6845b178eaa45b9a2e5e945a2f453e2ee35b942d1beadd3cd72d288e51f6a7f4"
      response: 0
    recorded-streams/openai-responses-16.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_phase_streamed_on_part_start.yaml
      sha256: "a612a40b27d9652744b76850e5638f36eb9486c052b313acc5960b8b55f5935a"
      response: 0
    recorded-streams/openai-responses-17.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_phase_streamed_on_part_start.yaml
      sha256: "a612a40b27d9652744b76850e5638f36eb9486c052b313acc5960b8b55f5935a"
      response: 1
    recorded-streams/openai-responses-19.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_stream.yaml
      sha256: "078df9ba1569246ba431ded6e123e7c5ec2b22d589f8e3299f526336b94aaf75"
      response: 1
    recorded-streams/openai-responses-20.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_streaming_usage.yaml
      sha256: "73ed3cd566eec02aa48259aefecf1bd89d0646fa53bbba819462b42ac722de45"
      response: 0
    recorded-streams/openrouter-chat-01.sse:
      path: tests/models/cassettes/test_openrouter/test_openrouter_advisor_tool_stream.yaml
      sha256: "a39189425e18a39ec9b119e137c3afefbe7233241b6d945f433b9aa01cd97b43"
      response: 0
    recorded-streams/openrouter-chat-02.sse:
      path: tests/models/cassettes/test_openrouter/test_openrouter_stream_error.yaml
      sha256: "1eeac93701f47b64b70b71de064d190ba183ece2ec8994522011c80c260760b6"
      response: 0
    recorded-streams/openrouter-chat-04.sse:
      path: tests/models/cassettes/test_openrouter/test_openrouter_stream_with_reasoning.yaml
      sha256: "b713921ff3041a0e2d8e32e0254e00a8f72f685242125641370fbdb1ef58a2b8"
      response: 0
    recorded-streams/openrouter-chat-05.sse:
      path: tests/models/cassettes/test_openrouter/test_openrouter_streaming_reasoning.yaml
      sha256: "90b4196dcfb16e1cb7d385fe4eaa16edae5ae1055b9059a7ada525475d3a0c4c"
      response: 0
    recorded-streams/openrouter-chat-07.sse:
      path: tests/models/cassettes/test_openrouter/test_openrouter_web_search_tool_usage_stream.yaml
      sha256: "4389a52d296da3b226f79b6695467d8cf0bf1bac57a7d8383c0c4af4ab296ac6"
      response: 0
    recorded-streams/openrouter-chat-08.sse:
      path: tests/models/openrouter/cassettes/test_cache/test_openrouter_cache_streaming_e2e.yaml
      sha256: "19635dbb2d3c90781a815accaa82f81dfd08433153522189892966df6d3fb0ea"
      response: 0
    recorded-streams/openrouter-responses-01.sse:
      path: tests/models/cassettes/test_openai_responses/test_openai_responses_raw_cot_stream_openrouter.yaml
      sha256: "ceb3be51a1faf40bb20652274de179cc121280c315edfd3ad26e870ed8b2e01a"
      response: 0
    recorded-streams/snowflake-chat-01.sse:
      path: tests/models/cassettes/test_snowflake/test_snowflake_model_streaming.yaml
      sha256: "d35035a2ecaa59625bdad220f6836aa278004178b97ffde742af0f4b7f2c197a"
      response: 0
    recorded-streams/snowflake-chat-02.sse:
      path: tests/models/cassettes/test_snowflake/test_snowflake_thinking_streaming.yaml
      sha256: "86b1d4d7c9ef54d1ae22845d02117f25faa6013125818540605f9d00c892f3a3"
      response: 0
    recorded-streams/zai-chat-01.sse:
      path: tests/models/cassettes/test_zai/test_zai_thinking_stream.yaml
      sha256: "4ddc947c0edddde426dd6b6491d1182b204d7a6d2aaf032d6a63db80f9ce57ce"
      response: 0
- repository: maruel/genai
  commit: 66b63e62283f032dc40f348b3a9885221bad394e
  licence: Apache-2.0
  files:
    recorded-messages/anthropic-messages-05.sse:
      path: providers/anthropic/testdata/TestClient/Scoreboard/claude-opus-5_thinking/GenStream-Tools-ToolBias-Canada.yaml
      sha256: "89072ba1ccee309813d6a0edf24b94669cbe0271b1edc4e458d17d079b672dfb"
      response: 0
    recorded-messages/anthropic-messages-13.sse:
      path: providers/anthropic/testdata/TestClient/Scoreboard/claude-haiku-4-5-20251001/GenStream-MaxTokens.yaml
      sha256: "b9a2a250cccd0b83e1d3086267ad25fdf647bfb76a284b60472d98c6294cd23d"
      response: 0
    recorded-messages/anthropic-messages-14.sse:
      path: providers/anthropic/testdata/TestClient/Scoreboard/claude-opus-5_thinking/GenStream-MaxTokens.yaml
      sha256: "43c6eeb54235d29b343997820025028e8d811d288baf6201ccaf29050e41575f"
      response: 0
    recorded-messages/anthropic-messages-17.sse:
      path: providers/anthropic/testdata/TestClient/Scoreboard/claude-haiku-4-5-20251001/GenStream-Stop.yaml
      sha256: "0cf6adec8719fca8af87661122f72c74ef7991fa50590c6615cdbafedb92cff8"
      response: 0
    recorded-messages/anthropic-messages-22.sse:
      path: providers/anthropic/testdata/TestClient/Scoreboard/claude-opus-5_thinking/GenStream-Tools-WebSearch.yaml
      sha256: "d621a93f99489e4d874477f26dfd60d9ae2a84718ca4d911f4e65c49f7d6e988"
      response: 0
- repository: simonw/llm-anthropic
  commit: 3ae428f3b5143cc81da25af0271d8fa55bda3f05
  licence: Apache-2.0
  files:
    recorded-messages/anthropic-messages-07.sse:
      path: tests/cassettes/test_anthropic/test_fixed_version_tool_chain_regression.yaml
      sha256: "019e78e3e435efa2953d2e71a6ce521ceba5966976c9e37fed7c7a8ea8da58c8"
      response: 0
    recorded-messages/anthropic-messages-08.sse:
      path: tests/cassettes/test_anthropic/test_fixed_version_tool_chain_with_thinking_display_regression.yaml
      sha256: "54270bb6f17487ae0be471489852589826a0c615c4ce222e46dfb8e5dc6c1ae7"
      response: 0
    recorded-messages/anthropic-messages-11.sse:
      path: tests/cassettes/test_anthropic/test_opus_46_adaptive_thinking.yaml
      sha256: "2d93de2e6d362a5fc81f5a90eaaf029c54038d88d782eafafa412fceb72db4a5"
      response: 0
- repository: traceloop/openllmetry
  commit: 93429cfb9767e6b51db6cb35f6b70f758117669a
  licence: Apache-2.0
  files:
    recorded-messages/anthropic-messages-10.sse:
      path: packages/opentelemetry-instrumentation-anthropic/tests/cassettes/test_messages/test_anthropic_tools_streaming_legacy.yaml
      sha256: "008da700f56dd45e91e959ea8f87621592205f8b865e0e07d0db9e077fe971ca"
      response: 0
- repository: anthropics/anthropic-sdk-python
  commit: 009b035305e0724ce108ebd796935f91711fc6e1
  licence: MIT
  files:
    recorded-messages/anthropic-messages-16.sse:
      path: tests/lib/streaming/fixtures/incomplete_partial_json_response.txt
      sha256: "e0e79ee10c18063861f4cc191ff6c6bdda767cd7407bec1c050c7831ff41f90d"
      append: "\n\n"  # The fixture lacks the blank line that ends its last event.
- repository: openai/openai-openapi
  commit: f85dbe223d40e1a31cba812ab2d755c7e98a92a3
  licence: MIT
  files:
    spec/openai-schemas.json:
      path: openapi.json
      sha256: "bbfd19abcde0e7412da99378deb2a959ccdd3a812f97c9e35901921e8e973f9a"
