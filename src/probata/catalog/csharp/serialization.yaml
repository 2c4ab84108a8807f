# XML and the deserializers. Since .NET Framework 4.5.2, a parser reads external entities only if it is given a resolver.
version: 1

types:
  - {names: [System.Xml.XmlUrlResolver, System.Xml.DtdProcessing, "Newtonsoft.Json.{TypeName,StringEscape}Handling"]}

calls:
  - {names: ["System.Xml.{XmlDocument,XmlReaderSettings}", Newtonsoft.Json.JsonSerializerSettings], op: object}
  - {names: System.Xml.XmlDocument, returns: System.Xml.XmlDocument}
  - {names: "System.Xml.XmlDocument.Load{,Xml}", when: {self.XmlResolver: [System.Xml.XmlUrlResolver]}, sink: {xxe: 0}}
  - {names: "System.Xml.XmlDocument.Load{,Xml}", passes: [0], fills: self}
  - {names: System.Xml.XmlReader.Create, when: {1.XmlResolver: [System.Xml.XmlUrlResolver], 1.DtdProcessing: [System.Xml.DtdProcessing.Parse]}, sink: {xxe: 0}}
  - {names: ["System.Xml.{XmlReader.Create,XmlTextReader,XPath.XPathDocument}", "System.Xml.Linq.X{Document,Element}.{Parse,Load,LoadAsync}"], passes: [0]}
  - {names: ["System.Xml.{XmlDocument.Load,XmlReader.Create,XmlTextReader,XPath.XPathDocument}", "System.Xml.Linq.X{Document,Element}.Load"], sink: {path-traversal: 0}, text: "/$"}
  - {names: System.Xml.Xsl.XslCompiledTransform.Load, when: {1: [System.Xml.Xsl.XsltSettings.TrustedXslt]}, sink: {code-injection: 0}}

  - {names: "*.CreateNavigator", passes: [self], returns: System.Xml.XPath.XPathNavigator}
  - names:
      - System.Xml.XPath.{XPathNavigator.{Select,SelectSingleNode,Evaluate,Compile,Matches},XPathExpression.Compile}
      - "*.{SelectNodes,SelectSingleNode,XPathSelectElement,XPathSelectElements,XPathEvaluate}"
    sink: {xpath-injection: 0}
    passes: [self]

  # These make whatever types the data names.
  - names:
      - System.Runtime.Serialization.Formatters.{Binary.BinaryFormatter,Soap.SoapFormatter}.{,Unsafe}Deserialize
      - System.Runtime.Serialization.NetDataContractSerializer.{Deserialize,ReadObject}
      - System.Web.UI.{Los,ObjectState}Formatter.Deserialize
      - System.{Windows.Markup.XamlReader,Xaml.XamlServices}.{Load,Parse}
      - MessagePack.MessagePackSerializer.Typeless.Deserialize
    sink: {unsafe-deserialization: 0}
    passes: [0]
  - names: &json Newtonsoft.Json.JsonConvert.DeserializeObject
    when: {1.TypeNameHandling: [Newtonsoft.Json.TypeNameHandling.All, Newtonsoft.Json.TypeNameHandling.Auto, Newtonsoft.Json.TypeNameHandling.Objects, Newtonsoft.Json.TypeNameHandling.Arrays]}
    unless: {1.SerializationBinder: [given]}
    because: a binder chooses the types that may be made
    sink: {unsafe-deserialization: 0}
  - names:
      - *json
      - Newtonsoft.Json.Linq.J{Object,Array,Token}.Parse
      - System.Text.Json.{JsonSerializer.Deserialize{,Async},JsonDocument.Parse{,Async},Nodes.JsonNode.Parse}
      - System.Xml.Serialization.XmlSerializer.Deserialize
    passes: [0]
    effect: {mark: decoded}
  - {names: "*.{GetProperty,TryGetProperty<out>,GetString,GetRawText,ToObject,Element,Elements,Attribute,Descendants,GetAttribute,GetValues,Get}", unless: {0: [input]}, passes: [self]}
