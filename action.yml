name: Probata
description: Audit a change for security flaws, and block only what it introduces.
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The root of the checkout.
    default: .
  fail-on:
    description: The lowest severity that blocks (high, medium, low or never). Empty leaves it to the settings.
    default: ""
  comment:
    description: Keep one comment on the pull request. Needs the permission to write to pull requests.
    default: "true"
  sarif:
    description: Upload to code scanning. Needs the permission to write security events.
    default: "true"
  ecosystems:
    description: The parts of the OSV snapshot to fetch and cache (all, none, or a list such as "PyPI npm").
    default: all
  name:
    description: Tells two audits of one repository apart, in comments and in code scanning.
    default: probata
  token:
    description: The token that writes the comment, and fetches a fork's commits under pull_request_target.
    default: ${{ github.token }}
  python-version:
    description: The Python that runs Probata, 3.11 or later. The job's own is left as it is.
    default: "3.12"

outputs:
  verdict:
    description: pass, warn or block.
    value: ${{ steps.audit.outputs.verdict }}
  exit-code:
    description: 0 for pass or warn, 1 when findings block, 2 for unusable input, 3 for an unfinished audit.
    value: ${{ steps.audit.outputs.exit-code }}
  reports:
    description: A folder with report.json, report.md, report.sarif and report.html.
    value: ${{ steps.audit.outputs.reports }}

# Nothing may be imported from the checkout. -I keeps the working folder off Python's path, and PYTHONPATH is
# emptied for the processes that Python starts in turn.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install Probata
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHONPATH: ""
      run: |
        home=$(mktemp -d "$RUNNER_TEMP/probata-XXXXXX")
        cd "$home"
        # Python is linked to its library by the path that it has on a hosted runner. In a container, or on
        # another runner, it lies elsewhere. Only Probata's processes are told where.
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m venv venv
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
          "$LD_LIBRARY_PATH" "$home/venv/bin/python" > python
        chmod +x python
        ./python -I -m pip install --quiet --disable-pip-version-check \
          --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
        echo "python=$home/python" >> "$GITHUB_OUTPUT"

    - id: prepare
      name: Take back the last verdict
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        PYTHONPATH: ""
        GITHUB_TOKEN: ${{ inputs.token }}
        COMMENT: ${{ inputs.comment }}
        ECOSYSTEMS: ${{ inputs.ecosystems }}
        NAME: ${{ inputs.name }}
      run: |
        "$PYTHON" -I -m probata github prepare --comment="$COMMENT" --ecosystems="$ECOSYSTEMS" --name="$NAME"

    - id: restore
      if: steps.prepare.outputs.osv-key != ''
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.osv-folder }}
        key: ${{ steps.prepare.outputs.osv-key }}
        restore-keys: ${{ steps.prepare.outputs.osv-prefix }}

    # If this fails, an older snapshot serves. With none, a change to the dependencies blocks.
    - id: update
      name: Fetch the OSV snapshot
      if: steps.prepare.outputs.osv-key != '' && steps.restore.outputs.cache-hit != 'true'
      continue-on-error: true
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        PYTHONPATH: ""
        OPTIONS: ${{ steps.prepare.outputs.osv-options }}
      run: |
        read -ra options <<< "$OPTIONS"
        "$PYTHON" -I -m probata db update "${options[@]}"

    # Before the audit, because a job that fails saves no cache at its end.
    - id: save
      if: steps.update.outcome == 'success'
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.osv-folder }}
        key: ${{ steps.prepare.outputs.osv-key }}

    - id: recall
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.analysis-files }}
        key: ${{ steps.prepare.outputs.analysis-prefix }}
        restore-keys: ${{ steps.prepare.outputs.analysis-prefix }}

    - id: audit
      name: Audit
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        PYTHONPATH: ""
        GITHUB_TOKEN: ${{ inputs.token }}
        CHECKOUT: ${{ inputs.path }}
        COMMENT: ${{ inputs.comment }}
        FAIL_ON: ${{ inputs.fail-on }}
        NAME: ${{ inputs.name }}
        SARIF: ${{ inputs.sarif }}
      run: |
        "$PYTHON" -I -X utf8 -m probata github audit --repo="$CHECKOUT" --comment="$COMMENT" \
          --fail-on="$FAIL_ON" --name="$NAME" --sarif="$SARIF"

    - id: keep
      if: ${{ !cancelled() && steps.prepare.outputs.analysis-key != '' }}
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.analysis-files }}
        key: ${{ steps.prepare.outputs.analysis-key }}

    - id: upload
      if: ${{ !cancelled() && steps.audit.outputs.upload != '' }}
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.audit.outputs.upload }}
        checkout_path: ${{ steps.audit.outputs.root }}
        category: ${{ inputs.name }}
