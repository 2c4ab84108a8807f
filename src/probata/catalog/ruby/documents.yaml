# Marshal, YAML, Oj, Nokogiri, REXML, the engines of templates, and the cleaners of HTML.
version: 1

aliases:
  Psych: YAML

calls:
  - {names: ["Marshal.{load,restore}", "YAML.{unsafe_load,load_stream,load_documents}", Oj.object_load], sink: {unsafe-deserialization: 0}, passes: [0], effect: {mark: decoded}}
  - {names: YAML.load, sink: {unsafe-deserialization: 0}, only_remote: true, given: "Psych must be older than 4.0, which came with Ruby 3.1"}
  - {names: [JSON.load, JSON.unsafe_load], sink: {unsafe-deserialization: 0}, only_remote: true, given: a loaded class must do harm when it is made from JSON, seldom: true}
  - {names: Oj.load, unless: {mode: [strict, compat, "null", json, rails, wab]}, sink: {unsafe-deserialization: 0}, only_remote: true, given: Oj must be left in its object mode}
  - {names: ["YAML.{load,safe_load}", "JSON.{load,unsafe_load}", "Oj.{load,safe_load,strict_load}"], op: changed, effect: {mark: structured}}

  - {names: &xml ["Nokogiri.{XML,parse}", "Nokogiri.XML{,.Document}.parse"], when: {3|options: [Nokogiri.XML.ParseOptions.NOENT, Nokogiri.XML.ParseOptions.DTDLOAD]}, sink: {xxe: 0}}
  - {names: *xml, when: {_block: [uses, noent, dtdload]}, sink: {xxe: 0}}
  - {names: ["Nokogiri.{XML,HTML,HTML4,HTML5,parse}", "Nokogiri.{XML,HTML,HTML4,HTML5}.{parse,fragment}", REXML.Document], passes: [0], effect: {mark: decoded, detail: ["&"]}}
  - {names: "*.{xpath,at_xpath}", sink: {xpath-injection: 0}, passes: [self]}
  - {names: "REXML.XPath.{first,each,match}", sink: {xpath-injection: 1}, passes: [0]}

  - {names: [ERB, Erubi.Engine, Erubis.Eruby, Haml.Engine], sink: {template-injection: 0}, passes: []}

  - names: ["Sanitize.{fragment,clean,document}", "Rails.{Html,HTML,HTML4,HTML5}.{SafeList,WhiteList,Full}Sanitizer.sanitize", "Loofah.scrub_{,html4_,html5_}fragment"]
    op: part
    operands: [0]
    effect: {mark: purified, note: takes out the markup that can run script}
