purpose: The names, types, bounds and sizes of the tools of @playwright/mcp 0.0.86, described in our own words.
tools:
  - name: browser_close
    description: Shut the current page.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties: {}
      additionalProperties: false
  - name: browser_resize
    description: Set the window size.
    pad_to: 419
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        width: {type: number, description: The value for width.}
        height: {type: number, description: The value for height.}
      required: [width, height]
      additionalProperties: false
  - name: browser_console_messages
    description: Show what the page logged.
    pad_to: 858
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        level:
          default: info
          description: The value for level.
          type: string
          enum: [error, warning, info, debug]
        all: {description: The value for all., type: boolean}
        filename: {description: The value for filename., type: string}
      required: [level]
      additionalProperties: false
  - name: browser_handle_dialog
    description: Answer a pop-up.
    pad_to: 438
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        accept: {type: boolean, description: The value for accept.}
        promptText: {description: The value for prompt text., type: string}
      required: [accept]
      additionalProperties: false
  - name: browser_emulate_media
    description: Override media features; null undoes an override.
    pad_to: 1130
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        colorScheme:
          description: The value for color scheme.
          anyOf:
            - type: string
              enum: [light, dark]
            - {type: 'null'}
        reducedMotion:
          description: The value for reduced motion.
          anyOf:
            - type: string
              enum: [reduce, no-preference]
            - {type: 'null'}
        forcedColors:
          description: The value for forced colors.
          anyOf:
            - type: string
              enum: [active, none]
            - {type: 'null'}
        contrast:
          description: The value for contrast.
          anyOf:
            - type: string
              enum: [more, no-preference]
            - {type: 'null'}
        media:
          description: The value for media.
          anyOf:
            - type: string
              enum: [screen, print]
            - {type: 'null'}
      additionalProperties: false
  - name: browser_evaluate
    description: Run a function inside the page.
    pad_to: 864
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        element: {description: The value for element., type: string}
        target: {description: The value for target., type: string}
        function: {type: string, description: The value for function.}
        filename: {description: The value for filename., type: string}
      required: [function]
      additionalProperties: false
  - name: browser_file_upload
    description: Hand files to a file picker.
    pad_to: 442
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        paths:
          description: The value for paths.
          type: array
          items: {type: string}
      additionalProperties: false
  - name: browser_drop
    description: Let go of files or data over an element.
    pad_to: 1007
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        element: {description: The value for element., type: string}
        target: {type: string, description: The value for target.}
        paths:
          description: The value for paths.
          type: array
          items: {type: string}
        data:
          description: The value for data.
          type: object
          propertyNames: {type: string}
          additionalProperties: {type: string}
      required: [target]
      additionalProperties: false
  - name: browser_find
    description: Locate text in the page.
    pad_to: 1279
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        text: {description: The value for text., type: string}
        regex: {description: The value for regex., type: string}
        maxResults: {description: The value for max results., type: number}
        filename: {description: The value for filename., type: string}
      additionalProperties: false
  - name: browser_fill_form
    description: Set several inputs at once.
    pad_to: 1100
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        fields:
          type: array
          items:
            type: object
            properties:
              element: {description: The value for element., type: string}
              target: {type: string, description: The value for target.}
              name: {type: string, description: The value for name.}
              type:
                type: string
                enum: [textbox, checkbox, radio, combobox, slider]
                description: The value for type.
              value: {type: string, description: The value for value.}
            required: [target, name, type, value]
            additionalProperties: false
          description: The value for fields.
      required: [fields]
      additionalProperties: false
  - name: browser_press_key
    description: Send one keystroke.
    pad_to: 391
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        key: {type: string, description: The value for key.}
      required: [key]
      additionalProperties: false
  - name: browser_type
    description: Enter text in an input.
    pad_to: 885
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        element: {description: The value for element., type: string}
        target: {type: string, description: The value for target.}
        text: {type: string, description: The value for text.}
        submit: {description: The value for submit., type: boolean}
        slowly: {description: The value for slowly., type: boolean}
      required: [target, text]
      additionalProperties: false
  - name: browser_navigate
    description: Open an address.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        url: {type: string, description: The value for url.}
      required: [url]
      additionalProperties: false
  - name: browser_navigate_back
    description: Return to the page before.
    pad_to: 273
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties: {}
      additionalProperties: false
  - name: browser_network_requests
    description: Show what the page fetched.
    pad_to: 1021
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        static: {default: false, description: The value for static., type: boolean}
        filter: {description: The value for filter., type: string}
        all: {description: The value for all., type: boolean}
        filename: {description: The value for filename., type: string}
      required: [static]
      additionalProperties: false
  - name: browser_network_request
    description: Show one fetch in detail.
    pad_to: 922
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        index:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: The value for index.
        part:
          description: The value for part.
          type: string
          enum: [request-headers, request-body, response-headers, response-body]
        filename: {description: The value for filename., type: string}
      required: [index]
      additionalProperties: false
  - name: browser_run_code_unsafe
    description: Run a script that drives the browser.
    pad_to: 875
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        code: {description: The value for code., type: string}
        filename: {description: The value for filename., type: string}
      additionalProperties: false
  - name: browser_take_screenshot
    description: Make a picture of the page.
    pad_to: 1684
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        element: {description: The value for element., type: string}
        target: {description: The value for target., type: string}
        type:
          description: The value for type.
          type: string
          enum: [png, jpeg, webp]
        filename: {description: The value for filename., type: string}
        fullPage: {description: The value for full page., type: boolean}
        scale:
          default: css
          description: The value for scale.
          type: string
          enum: [css, device]
      required: [scale]
      additionalProperties: false
  - name: browser_snapshot
    description: Outline the elements of the page.
    pad_to: 886
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        target: {description: The value for target., type: string}
        filename: {description: The value for filename., type: string}
        depth: {description: The value for depth., type: number}
        boxes: {description: The value for boxes., type: boolean}
      additionalProperties: false
  - name: browser_click
    description: Press on an element.
    pad_to: 900
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        element: {description: The value for element., type: string}
        target: {type: string, description: The value for target.}
        doubleClick: {description: The value for double click., type: boolean}
        button:
          description: The value for button.
          type: string
          enum: [left, right, middle]
        modifiers:
          description: The value for modifiers.
          type: array
          items:
            type: string
            enum: [Alt, Control, ControlOrMeta, Meta, Shift]
      required: [target]
      additionalProperties: false
  - name: browser_drag
    description: Pull one element onto another.
    pad_to: 861
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        startElement: {description: The value for start element., type: string}
        startTarget: {type: string, description: The value for start target.}
        endElement: {description: The value for end element., type: string}
        endTarget: {type: string, description: The value for end target.}
      required: [startTarget, endTarget]
      additionalProperties: false
  - name: browser_hover
    description: Rest the pointer on an element.
    pad_to: 530
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        element: {description: The value for element., type: string}
        target: {type: string, description: The value for target.}
      required: [target]
      additionalProperties: false
  - name: browser_select_option
    description: Pick entries of a menu.
    pad_to: 709
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        element: {description: The value for element., type: string}
        target: {type: string, description: The value for target.}
        values:
          type: array
          items: {type: string}
          description: The value for values.
      required: [target, values]
      additionalProperties: false
  - name: browser_tabs
    description: Manage the open tabs.
    pad_to: 906
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        action:
          type: string
          enum: [list, new, close, select]
          description: The value for action.
        index: {description: The value for index., type: number}
        url: {description: The value for url., type: string}
        isolatedContext: {description: The value for isolated context., type: string}
      required: [action]
      additionalProperties: false
  - name: browser_wait_for
    description: Pause for a time or for some text.
    pad_to: 692
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        time: {description: The value for time., type: number}
        text: {description: The value for text., type: string}
        textGone: {description: The value for text gone., type: string}
      additionalProperties: false
