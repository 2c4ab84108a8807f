# HTML sanitizers (Bleach, nh3, lxml's), and Markdown renderers, most of which let raw HTML through.
version: 1

aliases:
  bleach.sanitizer: bleach
  lxml.html.clean: lxml_html_clean

calls:
  # A sanitizer leaves quotes alone, so its result is safe between tags but not inside one.
  - names: ["{bleach,nh3}.{,Cleaner.}clean", "lxml_html_clean.{,Cleaner.}clean_html"]
    op: part
    operands: [0|text|html]
    effect: {mark: purified, note: takes out the markup that can run script}
  - names: "{bleach,nh3}.clean"
    when: {1|tags: [script]}
    effect: &open {mark: inserts, detail: [<script], note: is told to keep markup that can run script}
  - {names: "{bleach,nh3}.clean", when: {2|attributes: &handlers ['~(?i)^on[a-z]+$']}, effect: *open}
  - {names: "{bleach,nh3}.Cleaner", when: {0|tags: [script]}, returns: &open-cleaner bleach.OpenCleaner}
  - {names: "{bleach,nh3}.Cleaner", when: {1|attributes: *handlers}, returns: *open-cleaner}
  - {names: lxml_html_clean.Cleaner, when: {scripts: [false]}, returns: *open-cleaner}
  - {names: lxml_html_clean.Cleaner, when: {javascript: [false]}, returns: *open-cleaner}
  - {names: "bleach.OpenCleaner.{clean,clean_html}", op: part, operands: [0|text|html], effect: *open}
  - names: nh3.{clean_text,escape}
    op: changed
    effect: {escapes: '[\s"&''/<=>`]', spelled: entities, note: escapes it for HTML}
  - {names: bs4.BeautifulSoup, passes: [0|markup]}
  # A new tag's attributes are quoted and escaped when the page is written out.
  - names: [bs4.BeautifulSoup.new_tag, "*.new_tag"]
    imports: bs4
    effect: {escapes: '[&<>"]', spelled: entities, note: makes it an attribute's value}
  - {names: bleach.linkify, passes: [0|text]}

  - names:
      - markdown.{markdown,Markdown.convert}
      - markdown2.{markdown,Markdown.convert}
      - mistune.{html,markdown}
      - commonmark.commonmark
    passes: [0|text|source]
  - {names: markdown2.markdown, only: {safe_mode: [true, escape, replace]}, effect: &purified {mark: purified, note: escapes it for HTML}}
  - {names: mistune.markdown, only: {1|escape: [true, absent]}, effect: *purified}
