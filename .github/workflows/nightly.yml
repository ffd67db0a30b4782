name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# A job for an offline machine stays queued for a day. The next night does not wait for it.
concurrency:
  group: nightly
  cancel-in-progress: true

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    outputs:
      groups: ${{ steps.plan.outputs.groups }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - id: plan
        env:
          GPU_RUNNERS: ${{ vars.GPU_RUNNERS }}
        run: ./dev python -m scripts.nightly >> "$GITHUB_OUTPUT"

  group:
    needs: plan
    name: ${{ matrix.group.name }}
    strategy:
      fail-fast: false
      matrix:
        group: ${{ fromJSON(needs.plan.outputs.groups) }}
    permissions:
      actions: read
      contents: read
      pages: write
      id-token: write
    uses: ./.github/workflows/nightly-group.yml
    with:
      name: ${{ matrix.group.name }}
      cells: ${{ toJSON(matrix.group.cells) }}

  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: ./dev nox -s fuzz
      - if: failure()
        uses: actions/upload-artifact@v6
        with: {name: fuzz, path: build/fuzz, overwrite: true}

  slow:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: mamba-org/setup-micromamba@v3
        with: {init-shell: none}
      # The sandbox needs user namespaces, which Ubuntu 24.04 forbids by default.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # One test builds the reference for Vulkan.
      - run: sudo apt-get update -qq && sudo apt-get install -qq glslc
      - run: .ci/run -s slow

  clients:
    strategy:
      fail-fast: false
      matrix:
        session: [newest, verdicts]
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: mamba-org/setup-micromamba@v3
        with: {init-shell: none}
      - run: |
          sudo apt-get update -qq && sudo apt-get install -qq bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./dev nox -s "$SESSION"
        env:
          SESSION: ${{ matrix.session }}

  transformers:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: ./dev nox -s transformers
        env: {UV_TORCH_BACKEND: cpu}
