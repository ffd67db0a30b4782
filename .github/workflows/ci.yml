name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: mamba-org/setup-micromamba@v3
        with: {init-shell: none}
      # The library is compiled for the very CPU, and hosted ones vary.
      - id: cpu
        run: echo "digest=$(grep -m1 '^flags' /proc/cpuinfo | sha256sum | cut -c1-12)" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v5
        with:
          path: ~/.cache/llm-conformance
          key: ci-${{ steps.cpu.outputs.digest }}-${{ hashFiles('runners/*.toml', 'conformance/servers/**', 'cases/clients/codex.yaml', 'conformance/engine/real_clients/install.py', 'scripts/install_servers.py', 'scripts/oracles.yaml') }}
      # The sandbox needs user namespaces, which Ubuntu 24.04 forbids by default.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  wheel:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.11
            3.12
            3.13
      - run: ./dev nox -s wheel
