name: Nightly

# Never on a pull request: some cells run on self-hosted machines.
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: nightly

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      cells: ${{ steps.plan.outputs.cells }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - id: plan
        env:
          GPU_RUNNERS: ${{ vars.GPU_RUNNERS }}
        run: python3 scripts/nightly.py >> "$GITHUB_OUTPUT"

  cell:
    needs: plan
    name: ${{ matrix.cell.name }}
    strategy:
      fail-fast: false
      matrix:
        cell: ${{ fromJSON(needs.plan.outputs.cells) }}
    runs-on: ${{ matrix.cell.runs-on }}
    timeout-minutes: 120
    env:
      CELL: ${{ matrix.cell.name }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.12"}
      - if: runner.environment == 'github-hosted' && runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - if: contains(matrix.cell.name, 'lavapipe')
        run: sudo apt-get update -qq && sudo apt-get install -qq glslc
      # A self-hosted machine keeps the folder by itself.
      - if: runner.environment == 'github-hosted'
        uses: actions/cache@v4
        with:
          path: ~/.cache/llm-conformance
          key: nightly-${{ matrix.cell.runner }}-${{ hashFiles('runners/*.toml', 'conformance/launch/**', 'scripts/install_servers.py') }}
      - run: CONFORMANCE_CACHE="$HOME/.cache/llm-conformance" ./dev nox -s "nightly($CELL)"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.cell.name }}
          path: build/nightly/${{ matrix.cell.name }}
          if-no-files-found: warn
          retention-days: 14

  site:
    needs: cell
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/download-artifact@v4
        with: {path: build/nightly}
      - uses: actions/cache@v4
        with:
          path: build/history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      - run: ./dev nox -s site
      - run: cat build/site/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v3
        with: {path: build/site}

  pages:
    needs: site
    if: ${{ !cancelled() && needs.site.result == 'success' && github.ref == 'refs/heads/main' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
