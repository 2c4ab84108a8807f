# XML parsers and XPath. The standard library's parsers resolve no external entity unless they are told to.
version: 1

aliases:
  xml.etree.cElementTree: xml.etree.ElementTree
  lxml.etree.XML: lxml.etree.fromstring

types:
  - {names: lxml.etree.ResolvingParser, extends: lxml.etree.XMLParser}
  - {names: xml.sax.ResolvingParser, extends: xml.sax.Parser}

calls:
  - {names: xml.sax.make_parser, passes: [], returns: xml.sax.Parser}
  - names: xml.sax.Parser.setFeature
    when:
      0: [xml.sax.handler.feature_external_ges, xml.sax.handler.feature_external_pes, "~external-(general|parameter)"]
    unless: {1: [false]}
    becomes: xml.sax.ResolvingParser
  - {names: "xml.sax.ResolvingParser.{parse,feed}", sink: {xxe: 0|source}}
  - names: xml.dom.{minidom,pulldom}.{parse,parseString}
    when: {1|parser: [xml.sax.ResolvingParser]}
    sink: {xxe: 0}

  - names: lxml.etree.XMLParser
    when: {resolve_entities: [true]}
    returns: lxml.etree.ResolvingParser
  - names: lxml.etree.XMLParser
    when: {resolve_entities: [false, internal]}
    returns: lxml.etree.PlainParser
  - names: &lxml-parsers lxml.{etree,objectify}.{fromstring,parse,fromstringlist,iterparse}
    when: {1|parser: [lxml.etree.ResolvingParser]}
    sink: {xxe: 0|text|source}
  - names: *lxml-parsers
    unless: {1|parser: [lxml.etree.PlainParser, lxml.etree.ResolvingParser, lxml.etree.HTMLParser], resolve_entities: [false]}
    sink: {xxe: 0|text|source}
    given: lxml must be older than 5.0, which stopped resolving external entities by default

  - names: ["*.xpath", "lxml.etree.{XPath,ETXPath}"]
    sink: {xpath-injection: 0|_path|path|query}
    passes: [self]
  - names: elementpath.{select,iter_select}
    sink: {xpath-injection: 1|path}
    passes: [0]
  - names: "*.{find,findall,findtext,iterfind}"
    sink: {xpath-injection: 0|path|match}
    text: '\[[@\w.]+[^\]]*=\s*[''"]?$'
