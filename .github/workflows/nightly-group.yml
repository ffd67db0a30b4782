# The cells of one kind of machine, and then the site of every cell that has ended tonight.
name: Nightly group

on:
  workflow_call:
    inputs:
      name: {type: string, required: true}
      cells: {type: string, required: true}

permissions:
  contents: read

jobs:
  cell:
    name: ${{ matrix.cell.name }}
    strategy:
      fail-fast: false
      matrix:
        cell: ${{ fromJSON(inputs.cells) }}
    runs-on: ${{ matrix.cell.runs-on }}
    timeout-minutes: 360
    env:
      CELL: ${{ matrix.cell.name }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - if: runner.environment == 'github-hosted'
        uses: mamba-org/setup-micromamba@v3
        with: {init-shell: none}
      - if: contains(matrix.cell.name, 'lavapipe')
        run: sudo apt-get update -qq && sudo apt-get install -qq glslc
      # Real clients, and servers that listen on every interface, run in a sandbox.
      - if: runner.environment == 'github-hosted'
        run: |
          sudo apt-get update -qq && sudo apt-get install -qq bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # The library is compiled for the very CPU, and hosted ones vary.
      - id: cpu
        if: runner.environment == 'github-hosted'
        run: echo "digest=$(grep -m1 '^flags' /proc/cpuinfo | sha256sum | cut -c1-12)" >> "$GITHUB_OUTPUT"
      # Only what is compiled is kept, since a repository's caches share 10 GB. A self-hosted machine keeps all by itself.
      - if: runner.environment == 'github-hosted' && matrix.cell.compiles
        uses: actions/cache@v5
        with:
          path: |
            ~/.cache/llm-conformance/libraries
            ~/.cache/llm-conformance/llama.cpp/vendored
          key: nightly-${{ matrix.cell.compiles }}-${{ steps.cpu.outputs.digest }}-${{ hashFiles('runners/reference-*.toml', 'conformance/servers/**', 'scripts/vendored_llama_cpp.py') }}
      - run: CONFORMANCE_CACHE="$HOME/.cache/llm-conformance" ./dev nox -s "nightly($CELL)"
        env:
          GITHUB_TOKEN: ${{ github.token }}
          # Torch's default build has gigabytes of CUDA.
          UV_TORCH_BACKEND: cpu
      # It holds the cell's own folder, so it unpacks the same whether it is alone or not.
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: cell-${{ matrix.cell.name }}
          path: build/nightly
          overwrite: true
          retention-days: 14

  site:
    needs: cell
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    concurrency: site
    permissions:
      actions: read
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      # Pages refuses two artifacts of one name.
      ARTIFACT: site-${{ inputs.name }}-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/download-artifact@v7
        with: {pattern: "cell-*", path: build/nightly, merge-multiple: true}
      - run: ./dev nox -s site
        env:
          GITHUB_TOKEN: ${{ github.token }}
      # The next night starts from this. A cache would not do, since other caches can push it out.
      - uses: actions/upload-artifact@v6
        with: {name: history, path: build/history, overwrite: true, retention-days: 90}
      - run: cat build/site/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v5
        with:
          name: ${{ env.ARTIFACT }}
          path: build/site
      - id: deploy
        if: github.ref == 'refs/heads/main'
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ env.ARTIFACT }}
