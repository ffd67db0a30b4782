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
  upstream-port:
    description: For a gateway, the loopback port on which it expects its upstream.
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
    # uv brings a Python that runs on any machine, self-hosted ones too, and leaves the job's own alone.
    - uses: astral-sh/setup-uv@v7
      with: {enable-cache: false, ignore-empty-workdir: true}

    - shell: bash
      run: |
        cd "$RUNNER_TEMP"
        uv venv --quiet --clear --no-project --python '>=3.11' conformance
        uv pip install --quiet --python conformance "$GITHUB_ACTION_PATH"

    - id: run
      shell: bash
      env:
        ENDPOINT: ${{ inputs.endpoint }}
        MODEL: ${{ inputs.model }}
        CONFORMANCE_API_KEY: ${{ inputs.api-key }}
        BASELINE: ${{ inputs.baseline }}
        UPSTREAM_PORT: ${{ inputs.upstream-port }}
        REPORT: ${{ inputs.report }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        conformance=$RUNNER_TEMP/conformance/bin/conformance
        [ -e "$conformance" ] || conformance=$RUNNER_TEMP/conformance/Scripts/conformance
        words=("--endpoint=$ENDPOINT" "--report=$REPORT" "--junitxml=$REPORT/junit.xml")
        [ -z "$MODEL" ] || words+=("--model=$MODEL")
        [ -z "$BASELINE" ] || words+=("--baseline=$BASELINE")
        [ -z "$UPSTREAM_PORT" ] || words+=("--upstream-port=$UPSTREAM_PORT")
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
