# Files that others can read, change or blow up.
version: 1
rules:
  - id: exposed-files
    title: Private files served to clients
    category: misconfig
    cwe: 552
    severity: medium
    why: >-
      Clients can download files that were not written for them, such as the source, the settings, a
      database or a log, with the keys and the personal data in them.
    fix: >-
      Serve one folder that holds only public files, and put any other download behind a check of the role.
    references:
      - https://cwe.mitre.org/data/definitions/552.html
    examples:
      python:
        bad: |
          from flask import Flask

          app = Flask(__name__, static_folder=".")
        good: |
          from flask import Flask

          app = Flask(__name__, static_folder="public")

  - id: directory-listing
    title: Folder listed to clients
    category: misconfig
    cwe: 548
    severity: low
    why: >-
      Clients are told the name of every file in the folder, so a name that is hard to guess protects nothing.
    fix: >-
      Turn the listing off, or show each user only their own files.
    references:
      - https://cwe.mitre.org/data/definitions/548.html
    examples:
      python:
        bad: |
          from aiohttp import web

          routes = [web.static("/uploads", "/srv/uploads", show_index=True)]
        good: |
          from aiohttp import web

          routes = [web.static("/uploads", "/srv/uploads")]

  - id: insecure-temp-file
    title: Temporary file named before it is made
    category: misconfig
    cwe: 377
    severity: low
    once_per: [file]
    why: >-
      Between the choice of the name and the making of the file, another user of the machine can put a file
      or a link of their own there.
    fix: >-
      Use a call that makes the file as it names it, such as `tempfile.NamedTemporaryFile`.
    references:
      - https://cwe.mitre.org/data/definitions/377.html
    examples:
      python:
        bad: |
          import tempfile


          def scratch():
              return open(tempfile.mktemp(), "w")
        good: |
          import tempfile


          def scratch():
              return tempfile.NamedTemporaryFile("w")

  - id: world-writable-file
    title: File that every user can change
    category: misconfig
    cwe: 732
    severity: low
    once_per: [function]
    why: >-
      Any other user or service on the machine can replace what the file holds.
    fix: >-
      Give write access to the owner alone, or to one group.
    references:
      - https://cwe.mitre.org/data/definitions/732.html
    examples:
      python:
        bad: |
          import os

          os.chmod("/srv/reports", 0o777)
        good: |
          import os

          os.chmod("/srv/reports", 0o750)

  - id: decompression-bomb
    title: Input unpacked with no limit on its size
    category: injection
    cwe: 409
    severity: low
    grammar: word
    once_per: [function]
    why: >-
      A few kilobytes of compressed input can unpack to gigabytes, and use up the server's memory or disk.
    fix: >-
      Stop at a set number of unpacked bytes. For an archive, add up its members' sizes first.
    references:
      - https://cwe.mitre.org/data/definitions/409.html
    examples:
      python:
        bad: |
          import zlib

          from flask import request


          def receive():
              return {"size": len(zlib.decompress(request.data))}
        good: |
          import zlib

          from flask import request


          def receive():
              return {"size": len(zlib.decompressobj().decompress(request.data, 1_000_000))}
