name: llm-conformance
description: Judge an OpenAI-compatible endpoint, and write the findings to the job summary.

inputs:
  endpoint:
    description: The server's base URL.
    required: true
  model:
    description: The model to ask for.
  api-key:
    description: The key, from a secret.
  baseline:
    description: A file of known failures.
  report:
    description: The folder for results.json, the exchanges and junit.xml.
    default: conformance-report
  arguments:
    description: More arguments for `conformance run`, one on each line.

outputs:
  exit-code:
    description: 0 if the server passed, 1 if it failed, more if it could not be judged.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with: {python-version: "3.12", update-environment: false}

    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/conformance"
        "$RUNNER_TEMP/conformance/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - id: run
      shell: bash
      env:
        ENDPOINT: ${{ inputs.endpoint }}
        MODEL: ${{ inputs.model }}
        CONFORMANCE_API_KEY: ${{ inputs.api-key }}
        BASELINE: ${{ inputs.baseline }}
        REPORT: ${{ inputs.report }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        conformance=$RUNNER_TEMP/conformance/bin/conformance
        words=("--endpoint=$ENDPOINT" "--report=$REPORT" "--junitxml=$REPORT/junit.xml")
        [ -z "$MODEL" ] || words+=("--model=$MODEL")
        [ -z "$BASELINE" ] || words+=("--baseline=$BASELINE")
        [ -z "$CONFORMANCE_API_KEY" ] || words+=(--api-key-env=CONFORMANCE_API_KEY)
        while IFS= read -r word; do
          word=${word%$'\r'}
          [ -z "$word" ] || words+=("$word")
        done <<< "$ARGUMENTS"

        # The log quotes the server, whose text must not be read as workflow commands.
        pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
        echo "::stop-commands::$pause"
        code=0
        "$conformance" run "${words[@]}" || code=$?
        echo "::$pause::"

        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [ "$code" -ge 4 ] || ! "$conformance" summary -- "$REPORT" >> "$GITHUB_STEP_SUMMARY"; then
          echo "The server could not be judged (exit code $code); see the log." >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$code"
