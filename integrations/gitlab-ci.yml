# Add this to .gitlab-ci.yml. Replace OWNER and COMMIT with Probata's place and a commit of it.
.probata:
  image: python:3.12
  variables:
    GIT_DEPTH: "0"
    # Nothing may be imported from the checkout.
    PYTHONPATH: ""
  before_script:
    - python -I -m pip install --quiet "git+https://github.com/OWNER/probata@COMMIT"
    - WORK=$(mktemp -d)
    - export XDG_CACHE_HOME="$WORK/probata-kept/cache" XDG_STATE_HOME="$WORK/probata-kept/state"

# The analysis travels as an artifact of the default branch. Any merge request could write to GitLab's own cache.
probata-cache:
  extends: .probata
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - probata scan --skip cve_dependency || echo "Findings on this branch do not fail the job."
    - cp -r "$WORK/probata-kept" .
  artifacts:
    paths: [probata-kept]
    access: developer
    expire_in: 1 day

probata:
  extends: .probata
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - >-
      curl --fail --silent --location --output "$WORK/kept.zip"
      "$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/jobs/artifacts/$CI_DEFAULT_BRANCH/download?job=probata-cache&job_token=$CI_JOB_TOKEN"
      && python -I -m zipfile -e "$WORK/kept.zip" "$WORK" || echo "With no earlier analysis, this one starts cold."
    # GitLab caches only inside the checkout, where a change could plant a snapshot, so each run fetches one.
    - probata db update --ecosystem PyPI || echo "With no snapshot, a change to the dependencies blocks."
    # For a comment on the merge request, set GITLAB_TOKEN and drop `--comment false`.
    - probata gitlab --comment false --output probata.html --output probata.json --output gl-sast-report.json
  artifacts:
    when: always
    expose_as: Security audit
    paths: [probata.html, probata.json]
    reports:
      sast: gl-sast-report.json
