# Probata reads the index and its own settings, so it takes no file names. A commit that only deletes a guard
# has none to give, which is why the hook always runs.
- id: probata
  name: probata
  description: Audit what is staged, and block only what it introduces.
  entry: probata diff --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
