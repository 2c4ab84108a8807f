name: Smoke benchmark

on: pull_request

permissions: {}

concurrency:
  group: smoke-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  # This job runs the pull request's code, so its token can write nothing.
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Measure against the baselines
        continue-on-error: true
        run: make --silent gate CORPORA="own owasp-python-smoke" > smoke.txt 2>&1
      - name: Write the job's summary
        run: sed 's/\r//g; s/^/    /' smoke.txt >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: smoke
          path: smoke.txt

  # A fork's token cannot comment. Its figures are in the summary above.
  comment:
    needs: measure
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: smoke
      - name: Comment, or update the last comment
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        # Indented lines are a code block that nothing in them can end.
        run: |
          printf '### Smoke benchmark\n\n' > comment.md
          head --bytes 20000 smoke.txt | sed 's/\r//g; s/^/    /' >> comment.md
          gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none
