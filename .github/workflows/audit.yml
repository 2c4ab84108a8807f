name: Security audit

on: pull_request

permissions: {}

concurrency:
  group: audit-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  # This job runs the pull request's own Action, so its token can write nothing.
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./
        with:
          comment: false
          sarif: false
          ecosystems: PyPI
        env:
          # These hold flaws on purpose.
          PROBATA_EXCLUDE: /examples/,/tests/,/src/probata/catalog/rules/,/src/probata/evaluation/data/
