# Encoders and decoders: the JDK's, OWASP's (Java Encoder, ESAPI, HTML Sanitizer), Commons', Spring's, Guava's and jsoup's.
version: 1

aliases:
  org.apache.commons.lang3.StringEscapeUtils: org.apache.commons.text.StringEscapeUtils
  org.owasp.esapi.reference.DefaultEncoder: org.owasp.esapi.Encoder

calls:
  - {names: [org.owasp.esapi.ESAPI.encoder, org.owasp.esapi.Encoder.getInstance], returns: org.owasp.esapi.Encoder}
  - {names: com.google.common.html.HtmlEscapers.htmlEscaper, returns: com.google.common.html.HtmlEscaper}
  - names:
      - org.owasp.encoder.Encode.for{Html,HtmlContent,HtmlAttribute,Xml,XmlContent,XmlAttribute,CssString}
      - org.owasp.esapi.Encoder.encodeFor{HTML,XML,XMLAttribute}
      - org.apache.commons.text.StringEscapeUtils.escape{Html,Html3,Html4,Xml,Xml10,Xml11}
      - org.springframework.web.util.HtmlUtils.htmlEscape{,Decimal,Hex}
      - com.google.common.html.HtmlEscaper.escape
    effect: {mark: safe, detail: [xss], note: escapes it for HTML}
  - names: [org.jsoup.Jsoup.clean, org.owasp.html.PolicyFactory.sanitize]
    effect: {mark: safe, detail: [xss], note: keeps only harmless markup}
  - names:
      - org.owasp.encoder.Encode.forJavaScript{,Attribute,Block,Source}
      - org.apache.commons.text.StringEscapeUtils.escape{JavaScript,EcmaScript}
      - org.springframework.web.util.JavaScriptUtils.javaScriptEscape
    effect: {mark: safe, detail: [xss, log-injection], note: escapes it for a string in a script}
  - names: ["org.owasp.encoder.Encode.forJava", "org.apache.commons.text.StringEscapeUtils.escape{Java,Json}"]
    effect: {mark: excludes, detail: ["\n", "\r"], note: escapes its line breaks}
  - names: ["org.owasp.esapi.Encoder.encodeFor{HTMLAttribute,JavaScript,CSS}", org.owasp.encoder.Encode.forHtmlUnquotedAttribute]
    effect: {mark: excludes, detail: [<, ">", "'", '"', (, ":", " ", "\n", "\r"], note: encodes its punctuation}
  - {names: org.owasp.esapi.Encoder.encodeForSQL, passes: [1], effect: &sql {mark: escapes, detail: ["'"], note: escapes its quotes}}
  - {names: org.apache.commons.text.StringEscapeUtils.escapeSql, effect: *sql}
  - {names: org.owasp.esapi.Encoder.encodeForOS, passes: [1], effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}}
  - {names: org.owasp.esapi.Encoder.encodeForXPath, effect: {mark: safe, detail: [xpath-injection], note: encodes its punctuation}}
  - names: ["org.owasp.esapi.Encoder.encodeFor{LDAP,DN}", "org.springframework.ldap.support.LdapEncoder.{filter,name}Encode", javax.naming.ldap.Rdn.escapeValue]
    effect: {mark: safe, detail: [ldap-injection], note: escapes it for an LDAP filter}
  - names:
      - java.net.URLEncoder.encode
      - org.owasp.encoder.Encode.forUriComponent
      - org.owasp.esapi.Encoder.encodeForURL
      - org.springframework.web.util.UriUtils.encode
    passes: [0]
    effect:
      mark: excludes
      detail: ["\n", "\r", " ", '"', "#", $, "&", "'", (, ), /, ":", ;, <, "=", ">", "?", "@", "[", \, "`", "{", "|"]
      note: encodes its punctuation
  - {names: "java.util.Base64.get{,Url,Mime}Encoder", returns: java.util.Base64.Encoder}
  - {names: "java.util.Base64.get{,Url,Mime}Decoder", returns: java.util.Base64.Decoder}
  - {names: java.util.Base64.Encoder.withoutPadding, returns: self}
  - names:
      - java.util.Base64.Encoder.encode{,ToString}
      - org.apache.commons.codec.binary.{Base64.encodeBase64{,String,URLSafeString},Hex.encodeHex{,String}}
      - org.owasp.esapi.Encoder.encodeForBase64
    passes: [0]
    effect:
      mark: excludes
      detail: ["\n", "\r", " ", '"', $, "&", "'", (, ), "*", ., .., ":", ;, <, ">", "@", "[", \, "`", "{", "|"]
      note: encodes its punctuation
  - names: [java.net.URLDecoder.decode, org.springframework.web.util.UriUtils.decode, org.owasp.esapi.Encoder.decodeFromURL]
    passes: [0]
    effect: {mark: decoded, detail: ["%"]}
  - names:
      - java.util.Base64.Decoder.decode
      - org.apache.commons.codec.binary.{Base64.decodeBase64,Hex.decodeHex}
      - org.apache.commons.text.StringEscapeUtils.unescape{Html,Html4,Xml,Java,Json,EcmaScript}
      - org.springframework.web.util.HtmlUtils.htmlUnescape
      - org.owasp.esapi.Encoder.{canonicalize,decodeForHTML,decodeFromBase64}
    passes: [0]
    effect: {mark: decoded}
