# XML parsers and XPath: ElementTree, SAX, the DOM, lxml, defusedxml, xmltodict and elementpath. The standard
# library's parsers resolve no external entity unless they are told to.
version: 1

aliases:
  xml.etree.cElementTree: xml.etree.ElementTree
  lxml.etree.XML: lxml.etree.fromstring
  "lxml.{etree.ETCompatXMLParser,etree.XMLTreeBuilder,objectify.makeparser}": lxml.etree.XMLParser
  lxml.html.HTMLParser: lxml.etree.HTMLParser

types:
  - {names: lxml.etree.ResolvingParser, extends: lxml.etree.XMLParser}
  - {names: [lxml.etree.PlainParser, lxml.etree.HTMLParser]}
  - {names: xml.sax.ResolvingParser, extends: xml.sax.Parser}

calls:
  # SAX and the DOM.
  - {names: xml.sax.make_parser, passes: [], returns: xml.sax.Parser}
  - names: xml.sax.Parser.setFeature
    when:
      0:
        - xml.sax.handler.feature_external_ges
        - xml.sax.handler.feature_external_pes
        - ~external-(general|parameter)
    unless: {1: [false]}
    becomes: xml.sax.ResolvingParser
  - {names: "xml.sax.ResolvingParser.{parse,feed}", sink: {xxe: 0|source|data}}
  - names: xml.dom.{minidom,pulldom}.{parse,parseString}
    when: {1|parser: [xml.sax.ResolvingParser]}
    sink: {xxe: 0|file|string|stream_or_string}

  # lxml.
  - {names: lxml.etree.XMLParser, passes: []}
  - names: lxml.etree.XMLParser
    when: {resolve_entities: [false, internal]}
    returns: lxml.etree.PlainParser
  - names: lxml.etree.XMLParser
    when: {resolve_entities: [true]}
    returns: lxml.etree.ResolvingParser
  - names: &lxml-parsers ["lxml.{etree,objectify}.{fromstring,parse}", lxml.etree.fromstringlist]
    when: {1|parser: [lxml.etree.ResolvingParser]}
    sink: {xxe: 0|text|source|xml|f|strings}
  - names: *lxml-parsers
    unless: {1|parser: [lxml.etree.PlainParser, lxml.etree.ResolvingParser, lxml.etree.HTMLParser]}
    sink: {xxe: 0|text|source|xml|f|strings}
    given: lxml must be older than 5.0, which stopped resolving external entities by default
  - {names: lxml.etree.ResolvingParser.feed, sink: {xxe: 0|data}}
  - {names: lxml.etree.iterparse, when: {resolve_entities: [true]}, sink: {xxe: 0|source}}
  - names: lxml.etree.iterparse
    unless: {resolve_entities: [false, internal], html: [true]}
    sink: {xxe: 0|source}
    given: lxml must be a version whose `iterparse` resolves external entities by default

  # A parser takes a path or an open file. Only a path has a folder before it.
  - names:
      - "{xml.etree.ElementTree,defusedxml.ElementTree}.{parse,iterparse}"
      - "{xml.dom,defusedxml}.{minidom,pulldom}.parse"
      - "lxml.{etree.parse,etree.iterparse,html.parse,objectify.parse}"
    unless: {0: [io.StringIO]}
    sink: {path-traversal: 0|source|file|f|filename_or_url|stream_or_string}
    text: '^(?!(https?|ftp)://).*[/\\]'
  # These also fetch an address.
  - names: ["lxml.{etree,html,objectify}.parse", xml.sax.parse]
    unless: {0: [io.StringIO]}
    sink: {ssrf: 0|source|f|filename_or_url}
    text: '^(https?|ftp)://'

  # Parsers that refuse external entities. What the document says is still input.
  - names: defusedxml.{ElementTree,cElementTree,minidom,pulldom,lxml}.{fromstring,XML,parseString}
    op: changed
  - {names: xmltodict.parse, op: changed, effect: {mark: structured}}

  # XPath.
  - names: ["*.xpath", "lxml.etree.{XPath,ETXPath}", lxml.etree.XPathEvaluator.()]
    sink: {xpath-injection: 0|_path|path|query}
    passes: [self]
  - names: elementpath.{select,iter_select}
    sink: {xpath-injection: 1|path}
    passes: [0]
  - {names: elementpath.Selector, sink: {xpath-injection: 0|path}, passes: []}
  - names: "*.{find,findall,findtext,iterfind}"  # Only inside one of ElementTree's predicates.
    sink: {xpath-injection: 0|path|match}
    text: '\[[@\w.]+[^\]]*=\s*[''"]?$'
