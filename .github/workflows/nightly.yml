name: Full benchmark

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Gate on every baseline
        run: make gate
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: runs
          path: benchmarks/runs/
