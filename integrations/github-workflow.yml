# Copy this to .github/workflows/probata.yml. Replace OWNER and COMMIT with Probata's place and a commit of it.
name: Security audit

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: probata-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pull-requests: write # The comment
      security-events: write # Code scanning
      actions: read # Code scanning, in a private repository
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/probata@COMMIT
