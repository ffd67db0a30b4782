purpose: What opencode 1.19.5 sends through its OpenAI-compatible provider, at the same sizes, in our own words.
client: opencode
api: chat
headers:
  accept: '*/*'
  user-agent: opencode/1.19.5 ai-sdk/provider-utils/4.0.23 runtime/bun/1.4.4
  x-opencode-session-id: ses_0123456789abcdefghijklmnop
  x-session-affinity: ses_0123456789abcdefghijklmnop
  x-session-id: ses_0123456789abcdefghijklmnop
fields:
  max_tokens: 32000
  tool_choice: auto
  stream_options: {include_usage: true}
opening:
  - role: system
    parts:
      - text: You help with software in /home/dev/project. Use the tools when the user asks for them, then answer briefly.
        pad_to: 9724
tools:
  - name: bash
    description: Run a shell command and return what it prints.
    pad_to: 5262
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        command: {type: string}
        timeout:
          type: integer
          minimum: -9007199254740991
          exclusiveMinimum: 0
          maximum: 9007199254740991
        workdir: {type: string}
      required: [command]
  - name: edit
    description: Swap one passage of a file for another.
    pad_to: 1945
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        filePath: {type: string}
        oldString: {type: string}
        newString: {type: string}
        replaceAll: {type: boolean}
      required: [filePath, oldString, newString]
  - name: glob
    description: Find files by the shape of their path.
    pad_to: 1101
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        pattern: {type: string}
        path: {type: string}
      required: [pattern]
  - name: grep
    description: Find lines that match a regular expression.
    pad_to: 1170
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        pattern: {type: string}
        path: {type: string}
        include: {type: string}
      required: [pattern]
  - name: read
    description: Give the lines of one file.
    pad_to: 1721
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        filePath: {type: string}
        offset: {type: integer, minimum: 0, maximum: 9007199254740991}
        limit: {type: integer, minimum: 0, maximum: 9007199254740991}
      required: [filePath]
  - name: skill
    description: Load one installed skill.
    pad_to: 663
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        name: {type: string}
      required: [name]
  - name: task
    description: Hand a job to a helper agent, only where the user asks for one.
    pad_to: 3843
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        description: {type: string}
        prompt: {type: string}
        subagent_type: {type: string}
        task_id: {type: string}
        command: {type: string}
      required: [description, prompt, subagent_type]
  - name: todowrite
    description: Replace the to-do list that the user sees.
    pad_to: 2673
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        todos:
          type: array
          items:
            type: object
            properties:
              content: {type: string}
              status: {type: string}
              priority: {type: string}
            required: [content, status, priority]
      required: [todos]
  - name: webfetch
    description: Download one web page.
    pad_to: 1280
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        url: {type: string}
        format:
          type: string
          enum: [text, markdown, html]
        timeout: {type: number}
      required: [url]
  - name: write
    description: Store text in one file.
    pad_to: 1013
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        content: {type: string}
        filePath: {type: string}
      required: [content, filePath]
mcp_tools:
  - name: list_mcp_resources
    description: Name the resources that MCP servers offer.
    pad_to: 628
    parameters:
      type: object
      properties:
        cursor: {type: string}
        server: {type: string}
      additionalProperties: false
  - name: list_mcp_resource_templates
    description: Name the resource templates that MCP servers offer.
    pad_to: 717
    parameters:
      type: object
      properties:
        cursor: {type: string}
        server: {type: string}
      additionalProperties: false
  - name: read_mcp_resource
    description: Fetch one resource from an MCP server.
    pad_to: 526
    parameters:
      type: object
      properties:
        server: {type: string}
        uri: {type: string}
      required: [server, uri]
      additionalProperties: false
