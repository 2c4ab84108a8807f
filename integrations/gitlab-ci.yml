# Add this to .gitlab-ci.yml. Replace OWNER and COMMIT with Probata's place and a commit of it.
probata:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    # Nothing may be imported from the checkout.
    PYTHONPATH: ""
  before_script:
    - python -I -m pip install --quiet "git+https://github.com/OWNER/probata@COMMIT"
  script:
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
