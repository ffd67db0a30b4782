name: llm-conformance
description: Judge an OpenAI-compatible server, and write each client's verdict to the job summary.

inputs:
  gate:
    description: With `true`, run only what decides the verdicts, and fail only on a regression.
    default: "false"
  runner:
    description: Start this server on the scripted model; a shipped runner's name, or a TOML file.
  server-binary:
    description: The runner's program, such as the build of an earlier step.
  dialect:
    description: The scripted model's tool-call format, such as qwen-xml.
  endpoint:
    description: In place of a runner, the base URL of a server that is running.
  model:
    description: The model to ask for.
  api-key:
    description: The key, from a secret.
  baseline:
    description: A file of known failures; for a gate, conformance.yaml by default.
  upstream-port:
    description: For a gateway, the loopback port on which it expects its upstream.
  report:
    description: The folder for results.json, the exchanges and badge.svg; without a gate, junit.xml too.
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
        GATE: ${{ inputs.gate }}
        SERVER_RUNNER: ${{ inputs.runner }}
        SERVER_BINARY: ${{ inputs.server-binary }}
        DIALECT: ${{ inputs.dialect }}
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
        words=("--report=$REPORT")
        case $GATE in
          [Tt]rue | TRUE) words+=(--for=all --regressions-only); BASELINE=${BASELINE:-conformance.yaml} ;;
          [Ff]alse | FALSE | "") words+=("--junitxml=$REPORT/junit.xml"); GATE= ;;
          *) echo "::error::The input gate takes true or false."; exit 4 ;;
        esac
        # With neither, the suite would build and judge its own server.
        [ -n "$SERVER_RUNNER$ENDPOINT" ] || { echo "::error::Give the input runner or endpoint."; exit 4; }
        [ -z "$ENDPOINT" ] || words+=("--endpoint=$ENDPOINT")
        [ -z "$SERVER_RUNNER" ] || words+=("--runner=$SERVER_RUNNER")
        [ -z "$SERVER_BINARY" ] || words+=("--server-binary=$SERVER_BINARY")
        [ -z "$DIALECT" ] || words+=("--dialect=$DIALECT")
        [ -z "$MODEL" ] || words+=("--model=$MODEL")
        [ -z "$BASELINE" ] || words+=("--baseline=$BASELINE")
        [ -z "$UPSTREAM_PORT" ] || words+=("--upstream-port=$UPSTREAM_PORT")
        [ -z "$CONFORMANCE_API_KEY" ] || words+=(--api-key-env=CONFORMANCE_API_KEY)
        while IFS= read -r word; do
          word=${word%$'\r'}
          [ -z "$word" ] || words+=("$word")
        done <<< "$ARGUMENTS"
        if [ -n "$GATE" ] && [ ! -e "$BASELINE" ]; then
          echo "::warning::There is no baseline, so nothing counts as a regression. Commit the one in this job's artifact."
        fi

        # The log quotes the server, whose text must not be read as workflow commands.
        pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
        echo "::stop-commands::$pause"
        code=0
        "$conformance" run "${words[@]}" || code=$?
        echo "::$pause::"

        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [ "$code" -ge 4 ] || ! "$conformance" summary "--badge=$REPORT/badge.svg" -- "$REPORT" >> "$GITHUB_STEP_SUMMARY"; then
          echo "The server could not be judged (exit code $code); see the log." >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$code"

    - if: ${{ !cancelled() && inputs.gate == 'true' }}
      uses: actions/upload-artifact@v6
      continue-on-error: true
      with:
        name: conformance-${{ github.job }}-${{ strategy.job-index }}
        path: |
          ${{ inputs.baseline || 'conformance.yaml' }}
          ${{ inputs.report }}/badge.svg
        if-no-files-found: ignore
        overwrite: true
