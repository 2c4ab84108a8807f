# What GitHub Actions runs, and for whom.
version: 1
rules:
  - id: workflow-expression-injection
    title: Expression injection in a workflow
    category: iac_misconfig
    cwe: 94
    severity: high
    why: >-
      The expression is pasted into the script before it is run, so the text can add commands of its own.
      They run with the job's token and secrets.
    fix: >-
      Put the expression in an env variable of the step, and use the variable in quotes.
    references:
      - https://cwe.mitre.org/data/definitions/94.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: issues
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: echo "${{ github.event.issue.title }}"
        good: |
          on: issues
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: echo "$TITLE"
                  env:
                    TITLE: ${{ github.event.issue.title }}

  - id: workflow-environment-injection
    title: Outsider's text written to GITHUB_ENV
    category: iac_misconfig
    cwe: 94
    severity: high
    why: >-
      A line break in the text starts another variable, such as BASH_ENV or LD_PRELOAD, which makes later
      steps run the outsider's code.
    fix: >-
      Give each step that needs the text its own env entry, or write the text to an ordinary file.
    references:
      - https://cwe.mitre.org/data/definitions/94.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: issues
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: echo "REPORT=$BODY" >> "$GITHUB_ENV"
                  env:
                    BODY: ${{ github.event.issue.body }}
        good: |
          on: issues
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: echo "$BODY" > report.txt
                  env:
                    BODY: ${{ github.event.issue.body }}

  - id: workflow-pasted-input
    title: Input pasted into a script
    category: iac_misconfig
    cwe: 94
    severity: low
    why: >-
      An input of a reusable workflow or an action is pasted into a script, so each caller must know never
      to pass a title or a branch name.
    fix: >-
      Put each input in an env variable of the step, and use the variable in quotes.
    references:
      - https://cwe.mitre.org/data/definitions/94.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on:
            workflow_call:
              inputs:
                name: {type: string}
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: echo "${{ inputs.name }}"
        good: |
          on:
            workflow_call:
              inputs:
                name: {type: string}
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: echo "$NAME"
                  env:
                    NAME: ${{ inputs.name }}

  - id: workflow-untrusted-checkout
    title: Pull request's code in a privileged workflow
    category: iac_misconfig
    cwe: 829
    severity: high
    why: >-
      This trigger runs with the repository's token, secrets and caches, even for a fork. A build script or
      a test in the pull request can take them.
    fix: >-
      Build under the pull_request trigger. Do privileged work in a separate workflow that treats the
      results as data.
    references:
      - https://cwe.mitre.org/data/definitions/829.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: pull_request_target
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v5
                  with:
                    ref: ${{ github.event.pull_request.head.sha }}
                - run: make test
        good: |
          on: pull_request
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v5
                  with:
                    ref: ${{ github.event.pull_request.head.sha }}
                - run: make test

  - id: workflow-write-all
    title: Token that may write everything
    category: iac_misconfig
    cwe: 250
    severity: medium
    why: >-
      Every step and action in reach of this token can push code, and change releases and packages.
    fix: >-
      List the permissions that each job needs.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: push
          permissions: write-all
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make test
        good: |
          on: push
          permissions: {contents: read}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make test

  - id: workflow-default-permissions
    title: Outsiders' trigger with default permissions
    category: iac_misconfig
    cwe: 250
    severity: low
    why: >-
      An outsider can start this workflow, and its token has whatever the repository's settings give it,
      which in older repositories is write access.
    fix: >-
      Set permissions at the top of the workflow, and widen them only for the jobs that need it.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: issues
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make triage
        good: |
          on: issues
          permissions: {issues: write}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make triage

  - id: workflow-unpinned-action
    title: Third party's action that is not pinned
    category: iac_misconfig
    cwe: 829
    severity: low
    why: >-
      Whoever takes over the action's repository can move its tag, and run code in this workflow.
    fix: >-
      Name the full commit hash, and let a bot propose updates.
    references:
      - https://cwe.mitre.org/data/definitions/829.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: push
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - uses: example/lint@v2
        good: |
          on: push
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - uses: example/lint@3f1c9a7be2d04856a1c7e90b5d2f6a48c0e1b7d9 # v2

  - id: workflow-insecure-commands
    title: Insecure workflow commands turned on
    category: iac_misconfig
    cwe: 77
    severity: medium
    why: >-
      With set-env and add-path allowed, any text that a step prints can change the environment of the steps
      after it.
    fix: >-
      Remove the variable, and write to GITHUB_ENV or GITHUB_PATH.
    references:
      - https://cwe.mitre.org/data/definitions/77.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: push
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make test
                  env:
                    ACTIONS_ALLOW_UNSECURE_COMMANDS: true
        good: |
          on: push
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make test

  - id: workflow-all-secrets
    title: Every secret handed over at once
    category: iac_misconfig
    cwe: 200
    severity: medium
    why: >-
      All the repository's and the organisation's secrets go to code that needs few of them.
    fix: >-
      Pass the secrets that are needed, by name.
    references:
      - https://cwe.mitre.org/data/definitions/200.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: push
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make deploy
                  env:
                    DEPLOY: ${{ toJSON(secrets) }}
        good: |
          on: push
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make deploy
                  env:
                    DEPLOY: ${{ secrets.DEPLOY }}

  - id: workflow-self-hosted-runner
    title: Pull requests on a self-hosted runner
    category: iac_misconfig
    cwe: 829
    severity: medium
    why: >-
      A fork's code runs on your own machine, where it can stay behind and take the secrets of later jobs.
    fix: >-
      Use a hosted runner for pull requests, or one that is destroyed after each job.
    references:
      - https://cwe.mitre.org/data/definitions/829.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: pull_request
          permissions: {}
          jobs:
            check:
              runs-on: [self-hosted, linux]
              steps:
                - run: make test
        good: |
          on: pull_request
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - run: make test

  - id: workflow-spoofable-actor
    title: Trust in the last actor's name
    category: iac_misconfig
    cwe: 290
    severity: medium
    why: >-
      github.actor is whoever last acted on the pull request, not its author. An outsider can get a bot to
      update a pull request of theirs.
    fix: >-
      Test github.event.pull_request.user.login.
    references:
      - https://cwe.mitre.org/data/definitions/290.html
    examples:
      actions:
        file: .github/workflows/ci.yml
        bad: |
          on: pull_request_target
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - if: github.actor == 'dependabot[bot]'
                  run: gh pr merge --auto
        good: |
          on: pull_request_target
          permissions: {}
          jobs:
            check:
              runs-on: ubuntu-24.04
              steps:
                - if: github.event.pull_request.user.login == 'dependabot[bot]'
                  run: gh pr merge --auto
