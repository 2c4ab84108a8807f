# Libraries that check or clean one value: validators, pathvalidate and python-slugify.
version: 1

calls:
  - names: validators.{uuid,md5,sha1,sha224,sha256,sha512}
    guard: {mark: safe, note: admits only a word with no free text}
  - {names: validators.slug, guard: {admits: '[\w-]', note: admits only a word with no free text}}
  # A host is a harmless word, but still one that the input chose.
  - names: validators.{domain,ipv4}
    guard: {admits: '[\w./-]', note: admits only a host's name or address}
  - names: validators.{url,email}
    guard: {mark: weak, note: checks only that it is well formed}

  # By default a name must be valid on Windows too. On the other platforms, only a slash is refused.
  - names: pathvalidate.sanitize_filename
    only: &portable {platform: [absent, "~(?i)^(universal|windows)$"]}
    effect: {removes: &reserved '[\t\n\r"*/:<>?\\|]', note: keeps only one file name}
  - {names: pathvalidate.sanitize_filename, op: part, effect: {removes: '[/]', note: keeps only one file name}}
  - {names: pathvalidate.is_valid_filename, only: *portable, guard: {removes: *reserved, note: admits only one file name}}
  - {names: pathvalidate.is_valid_filename, unless: *portable, guard: {removes: '[/]', note: admits only one file name}}
  - {names: pathvalidate.validate_filename, only: *portable, guard: {removes: *reserved, holds: on-return, note: admits only one file name}}
  - {names: pathvalidate.validate_filename, guard: {removes: '[/]', holds: on-return, note: admits only one file name}}
  - names: pathvalidate.sanitize_filepath
    op: changed
    effect: {mark: weak, note: leaves `..` in a path}

  - names: slugify.slugify
    only: {regex_pattern: [absent], separator: [absent, "", "-", _]}
    op: changed
    effect: {admits: '[\w-]', note: keeps only letters and digits and hyphens}
