# XML parsers and XPath. The JDK's parsers resolve external entities unless they are told not to.
version: 1

aliases:
  javax.xml.transform.sax.SAXTransformerFactory: javax.xml.transform.TransformerFactory
  org.jdom: org.jdom2

types:
  - {names: javax.xml.XMLConstants}
  # What stands for a factory or a reader until it is hardened, and for a parser that such a factory made.
  - {names: javax.xml.OpenDocumentBuilderFactory, extends: javax.xml.parsers.DocumentBuilderFactory, pristine: true}
  - {names: javax.xml.OpenSAXParserFactory, extends: javax.xml.parsers.SAXParserFactory, pristine: true}
  - {names: javax.xml.OpenInputFactory, extends: javax.xml.stream.XMLInputFactory, pristine: true}
  - {names: javax.xml.OpenTransformerFactory, extends: javax.xml.transform.TransformerFactory, pristine: true}
  - {names: javax.xml.OpenParser, extends: javax.xml.Parser, pristine: true}
  # The same, with one kind of external entity turned off. The other kind still reads files.
  - {names: "javax.xml.OpenDocumentBuilderFactoryWithout{General,Parameter}", extends: javax.xml.OpenDocumentBuilderFactory}
  - {names: "javax.xml.OpenSAXParserFactoryWithout{General,Parameter}", extends: javax.xml.OpenSAXParserFactory}
  - {names: "javax.xml.OpenParserWithout{General,Parameter}", extends: javax.xml.OpenParser}

calls:
  - {names: "javax.xml.parsers.DocumentBuilderFactory.new{,Default,NS}Instance", returns: javax.xml.OpenDocumentBuilderFactory}
  - {names: "javax.xml.parsers.SAXParserFactory.new{,Default,NS}Instance", returns: javax.xml.OpenSAXParserFactory}
  - {names: "javax.xml.stream.XMLInputFactory.new{Instance,Factory,DefaultFactory}", returns: javax.xml.OpenInputFactory}
  - {names: "javax.xml.transform.TransformerFactory.new{,Default}Instance", returns: javax.xml.OpenTransformerFactory}
  - names: javax.xml.parsers.DocumentBuilderFactory.set{Feature,Attribute}
    when: &hardens
      0:
        - ~disallow-doctype-decl|secure-processing|accessExternalDTD
        - javax.xml.XMLConstants.FEATURE_SECURE_PROCESSING
        - javax.xml.XMLConstants.ACCESS_EXTERNAL_DTD
    unless: &loosely {1: [false, all]}
    becomes: javax.xml.parsers.DocumentBuilderFactory
  - {names: javax.xml.parsers.SAXParserFactory.setFeature, when: *hardens, unless: *loosely, becomes: javax.xml.parsers.SAXParserFactory}
  - {names: "javax.xml.transform.TransformerFactory.set{Feature,Attribute}", when: *hardens, unless: *loosely, becomes: javax.xml.transform.TransformerFactory}
  - {names: "javax.xml.Parser.set{Feature,Property}", when: *hardens, unless: *loosely, becomes: javax.xml.Parser}
  - {names: javax.xml.parsers.DocumentBuilderFactory.setFeature, when: &no-general {0: [~external-general-entities], 1: [false]}, only: {self: [javax.xml.OpenDocumentBuilderFactory]}, becomes: javax.xml.OpenDocumentBuilderFactoryWithoutGeneral}
  - {names: javax.xml.parsers.DocumentBuilderFactory.setFeature, when: *no-general, only: {self: [javax.xml.OpenDocumentBuilderFactoryWithoutParameter]}, becomes: javax.xml.parsers.DocumentBuilderFactory}
  - {names: javax.xml.parsers.DocumentBuilderFactory.setFeature, when: &no-parameter {0: [~external-parameter-entities], 1: [false]}, only: {self: [javax.xml.OpenDocumentBuilderFactory]}, becomes: javax.xml.OpenDocumentBuilderFactoryWithoutParameter}
  - {names: javax.xml.parsers.DocumentBuilderFactory.setFeature, when: *no-parameter, only: {self: [javax.xml.OpenDocumentBuilderFactoryWithoutGeneral]}, becomes: javax.xml.parsers.DocumentBuilderFactory}
  - {names: javax.xml.parsers.SAXParserFactory.setFeature, when: *no-general, only: {self: [javax.xml.OpenSAXParserFactory]}, becomes: javax.xml.OpenSAXParserFactoryWithoutGeneral}
  - {names: javax.xml.parsers.SAXParserFactory.setFeature, when: *no-general, only: {self: [javax.xml.OpenSAXParserFactoryWithoutParameter]}, becomes: javax.xml.parsers.SAXParserFactory}
  - {names: javax.xml.parsers.SAXParserFactory.setFeature, when: *no-parameter, only: {self: [javax.xml.OpenSAXParserFactory]}, becomes: javax.xml.OpenSAXParserFactoryWithoutParameter}
  - {names: javax.xml.parsers.SAXParserFactory.setFeature, when: *no-parameter, only: {self: [javax.xml.OpenSAXParserFactoryWithoutGeneral]}, becomes: javax.xml.parsers.SAXParserFactory}
  - {names: javax.xml.Parser.setFeature, when: *no-general, only: {self: [javax.xml.OpenParser]}, becomes: javax.xml.OpenParserWithoutGeneral}
  - {names: javax.xml.Parser.setFeature, when: *no-general, only: {self: [javax.xml.OpenParserWithoutParameter]}, becomes: javax.xml.Parser}
  - {names: javax.xml.Parser.setFeature, when: *no-parameter, only: {self: [javax.xml.OpenParser]}, becomes: javax.xml.OpenParserWithoutParameter}
  - {names: javax.xml.Parser.setFeature, when: *no-parameter, only: {self: [javax.xml.OpenParserWithoutGeneral]}, becomes: javax.xml.Parser}
  - {names: "javax.xml.Parser.set{EntityResolver,ExpandEntities}", becomes: javax.xml.Parser}
  - names: javax.xml.stream.XMLInputFactory.setProperty
    when:
      0:
        - ~supportDTD|isSupportingExternalEntities|accessExternalDTD
        - javax.xml.stream.XMLInputFactory.SUPPORT_DTD
        - javax.xml.stream.XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES
        - javax.xml.XMLConstants.ACCESS_EXTERNAL_DTD
    unless: {1: [true, all, java.lang.Boolean.TRUE]}
    becomes: javax.xml.stream.XMLInputFactory

  - names: &makers
      - javax.xml.parsers.{DocumentBuilderFactory.newDocumentBuilder,SAXParserFactory.newSAXParser}
      - javax.xml.{Parser.getXMLReader,transform.TransformerFactory.newTransformer}
    passes: []
    returns: javax.xml.Parser
  - names: *makers
    only: {self: [javax.xml.OpenDocumentBuilderFactory, javax.xml.OpenSAXParserFactory, javax.xml.OpenTransformerFactory, &open javax.xml.OpenParser]}
    returns: *open
  - {names: [org.xml.sax.helpers.XMLReaderFactory.createXMLReader, org.dom4j.io.SAXReader, org.jdom2.input.SAXBuilder], returns: *open}
  - {names: "javax.xml.Parser.{parse,read,build,transform}", only: {self: [*open]}, unless: {0: [javax.xml.transform.dom.DOMSource]}, sink: {xxe: 0}}
  - {names: "javax.xml.Parser.{parse,read,build}", passes: [0]}
  - {names: "javax.xml.stream.XMLInputFactory.createXML{Stream,Event}Reader", only: {self: [javax.xml.OpenInputFactory]}, sink: {xxe: 0}}
  - {names: [org.xml.sax.InputSource, javax.xml.transform.stream.StreamSource], passes: [0]}
  - {names: javax.xml.transform.dom.DOMSource, passes: [0], returns: javax.xml.transform.dom.DOMSource}
  - {names: "javax.xml.transform.TransformerFactory.new{Transformer,Templates}", only: {self: [javax.xml.OpenTransformerFactory]}, sink: {xxe: 0}}
  - {names: "*.{getElementsByTagName,getDocumentElement,getChildNodes,getFirstChild,getTextContent,getNodeValue,item}", passes: [self]}

  - {names: "*.newXPath", returns: javax.xml.xpath.XPath}
  - {names: "javax.xml.xpath.XPath.{compile,evaluate,evaluateExpression}", sink: {xpath-injection: 0}, passes: [1]}
  - {names: ["*.{selectNodes,selectSingleNode,createXPath}"], when: {1: [absent]}, sink: {xpath-injection: 0}, passes: [self]}
