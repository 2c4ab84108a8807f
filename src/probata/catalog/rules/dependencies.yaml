# Packages that have advisories. The examples' packages are made up, and the tests write their advisories.
version: 1
rules:
  - id: vulnerable-dependency
    title: Dependency with a known vulnerability
    category: cve_dependency
    cwe: 1395
    severity: high
    why: >-
      The flaws of a published version are public, and its code runs with the rights of the program that
      installs it.
    fix: >-
      Renew any lock file after the change. Where no version has a fix, replace the package or keep
      untrusted input away from the flawed feature.
    references:
      - https://cwe.mitre.org/data/definitions/1395.html
    examples:
      python:
        file: requirements.txt
        bad: |
          example-parser==1.4.0
        good: |
          example-parser==1.4.2
      javascript:
        file: package.json
        bad: |
          {"dependencies": {"example-parser": "1.4.0"}}
        good: |
          {"dependencies": {"example-parser": "1.4.2"}}

  - id: malicious-dependency
    title: Malicious dependency
    category: cve_dependency
    cwe: 1395
    severity: high
    why: >-
      The package was published or altered to do harm. It can run as soon as it is installed, on a
      developer's machine or in a build, whether or not any code imports it.
    fix: >-
      Remove the package, or go back to a release that the advisory does not list. Treat every machine
      that installed it as compromised, and replace the credentials that were on it.
    references:
      - https://cwe.mitre.org/data/definitions/1395.html
    examples:
      python:
        file: requirements.txt
        bad: |
          exampel-parser==1.4.2
        good: |
          example-parser==1.4.2
