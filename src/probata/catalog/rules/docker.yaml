# What a Dockerfile builds.
version: 1
rules:
  - id: docker-root-user
    title: Image that runs as root
    category: iac_misconfig
    cwe: 250
    severity: medium
    why: >-
      The last USER of the final stage is root. Whoever takes over the program owns the whole container, and
      is one kernel or mount flaw away from the host.
    fix: >-
      Do the work that needs root first, and end the stage with a USER that has no privileges.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          USER root
          RUN useradd app
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          USER root
          RUN useradd app
          USER app
          CMD ["/app/serve"]

  - id: docker-no-user
    title: Image that names no user
    category: iac_misconfig
    cwe: 250
    severity: low
    why: >-
      The final stage starts a program and has no USER. Most base images then run it as root.
    fix: >-
      Create a user without privileges, and name it in a USER instruction.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          USER 10001
          CMD ["/app/serve"]

  - id: docker-piped-script
    title: Download piped into an interpreter
    category: iac_misconfig
    cwe: 494
    severity: low
    why: >-
      The build runs whatever the server sends. Whoever controls the server, or an unencrypted connection to
      it, controls the image.
    fix: >-
      Save a fixed version of the script over HTTPS, check its checksum, and then run it.
    references:
      - https://cwe.mitre.org/data/definitions/494.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          RUN curl -fsS https://example.org/setup.sh | sh
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN curl -fsSo setup.sh https://example.org/setup.sh \
           && sha256sum --check setup.sha256 \
           && sh setup.sh
          USER 10001
          CMD ["/app/serve"]

  - id: docker-unverified-download
    title: Download that is never verified
    category: iac_misconfig
    cwe: 494
    severity: low
    why: >-
      A file is fetched into the build and nothing checks that it is the expected one. A replaced release
      goes into every later image.
    fix: >-
      Check a recorded checksum or a signature before using the file. ADD takes --checksum.
    references:
      - https://cwe.mitre.org/data/definitions/494.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          RUN curl -fsSo /usr/bin/tool https://example.org/tool-1.4
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN curl -fsSo /usr/bin/tool https://example.org/tool-1.4 \
           && sha256sum --check tool.sha256
          USER 10001
          CMD ["/app/serve"]

  - id: docker-tls-disabled
    title: Certificate checks turned off in an image
    category: iac_misconfig
    cwe: 295
    severity: medium
    why: >-
      Certificates are not checked, so anyone on the network path can replace what is downloaded.
    fix: >-
      Remove the switch. For a private authority, add its certificate to the image's trust store.
    references:
      - https://cwe.mitre.org/data/definitions/295.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          RUN git -c http.sslVerify=false clone https://example.org/app.git
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN git clone https://example.org/app.git
          USER 10001
          CMD ["/app/serve"]

  - id: docker-unsigned-packages
    title: Packages installed without their signatures
    category: iac_misconfig
    cwe: 347
    severity: medium
    why: >-
      The package manager is told to accept packages that nobody has signed. A mirror or a proxy can then
      install anything, as root.
    fix: >-
      Remove the switch, and install the repository's signing key.
    references:
      - https://cwe.mitre.org/data/definitions/347.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          RUN apt-get install -y --allow-unauthenticated nginx
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN apt-get install -y nginx
          USER 10001
          CMD ["/app/serve"]

  - id: docker-secret-argument
    title: Secret passed as a build argument
    category: iac_misconfig
    cwe: 522
    severity: medium
    why: >-
      The values of the final stage's build arguments are kept in the image's history, where anyone who
      pulls it can read them.
    fix: >-
      Use RUN --mount=type=secret, and replace any secret that a published image was built with.
    references:
      - https://cwe.mitre.org/data/definitions/522.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          ARG DEPLOY_TOKEN
          RUN /app/fetch-assets
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN --mount=type=secret,id=deploy_token /app/fetch-assets
          USER 10001
          CMD ["/app/serve"]

  - id: docker-copied-credentials
    title: Credentials copied into an image
    category: iac_misconfig
    cwe: 522
    severity: medium
    why: >-
      A private key or a credentials file goes into a layer of the final image. Deleting it in a later layer
      does not remove it.
    fix: >-
      Use RUN --mount=type=ssh or --mount=type=secret, which leave nothing in a layer.
    references:
      - https://cwe.mitre.org/data/definitions/522.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          COPY id_ed25519 /root/.ssh/
          RUN git clone git@example.org:app.git
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN --mount=type=ssh git clone git@example.org:app.git
          USER 10001
          CMD ["/app/serve"]

  - id: docker-world-writable
    title: Files that every user can change
    category: iac_misconfig
    cwe: 732
    severity: low
    why: >-
      Any process in the container can replace these files, and so gain the rights of whoever runs or reads
      them.
    fix: >-
      Give the files to the user that needs them with chown, and leave others no write access.
    references:
      - https://cwe.mitre.org/data/definitions/732.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          RUN chmod -R 777 /app
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN chown -R 10001 /app/cache
          USER 10001
          CMD ["/app/serve"]

  - id: docker-passwordless-sudo
    title: Unlimited sudo in an image
    category: iac_misconfig
    cwe: 250
    severity: low
    why: >-
      The image's user can become root at will, so running without root protects nothing.
    fix: >-
      Do the work that needs root while building, and leave sudo out of the final image.
    references:
      - https://cwe.mitre.org/data/definitions/250.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:12-slim
          RUN echo 'app ALL=(ALL) NOPASSWD:ALL' >> /etc/sudoers
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          RUN useradd --uid 10001 app
          USER 10001
          CMD ["/app/serve"]

  - id: image-unpinned
    title: Image without a fixed version
    category: iac_misconfig
    cwe: 1357
    severity: low
    why: >-
      Each pull may bring different code, so what runs is not what was reviewed.
    fix: >-
      Name a version, or better a digest.
    references:
      - https://cwe.mitre.org/data/definitions/1357.html
    examples:
      dockerfile:
        file: Dockerfile
        bad: |
          FROM debian:latest
          USER 10001
          CMD ["/app/serve"]
        good: |
          FROM debian:12-slim
          USER 10001
          CMD ["/app/serve"]
