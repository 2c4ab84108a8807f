# Encoders and decoders: the JDK's, OWASP's (Java Encoder, ESAPI, HTML Sanitizer), Commons', Spring's, Guava's and jsoup's.
version: 1

aliases:
  org.apache.commons.lang3.StringEscapeUtils: org.apache.commons.text.StringEscapeUtils
  org.owasp.esapi.reference.DefaultEncoder: org.owasp.esapi.Encoder

attributes:
  - {names: "org.owasp.html.Sanitizers.{BLOCKS,FORMATTING,IMAGES,LINKS,STYLES,TABLES}", type: &policy org.owasp.html.PolicyFactory}

calls:
  - {names: ["org.owasp.html.HtmlPolicyBuilder{,.<any>}"], passes: [], returns: org.owasp.html.HtmlPolicyBuilder}
  - {names: [org.owasp.html.HtmlPolicyBuilder.toFactory, org.owasp.html.PolicyFactory.and], passes: [], returns: *policy}
  - {names: [org.owasp.esapi.ESAPI.encoder, org.owasp.esapi.Encoder.getInstance], returns: org.owasp.esapi.Encoder}
  - {names: com.google.common.html.HtmlEscapers.htmlEscaper, returns: com.google.common.html.HtmlEscaper}
  - names:
      - org.owasp.encoder.Encode.for{Html,Xml}
      - org.owasp.esapi.Encoder.encodeFor{HTML,XML,XMLAttribute}
      - org.apache.commons.text.StringEscapeUtils.escape{Xml,Xml10,Xml11}
      - org.springframework.web.util.HtmlUtils.htmlEscape{,Decimal,Hex}
      - com.google.common.html.HtmlEscaper.escape
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - names: org.apache.commons.text.StringEscapeUtils.escape{Html,Html3,Html4}
    effect: {escapes: '[&<>"]', spelled: entities, note: escapes double quotes but not single ones}
  - names: org.owasp.encoder.Encode.for{Html,Xml}Content
    effect: {escapes: '[&<>]', spelled: entities, note: escapes tags but not every quote}
  - names: org.owasp.encoder.Encode.for{Html,Xml}Attribute
    effect: {escapes: '[&<"'']', spelled: entities, note: escapes it for HTML}
  - names: org.owasp.encoder.Encode.forCssString
    effect: {escapes: '[\t\n\r"&''/<>\\]', spelled: codes, note: encodes its punctuation}
  - names: [org.jsoup.Jsoup.clean, org.owasp.html.PolicyFactory.sanitize]
    op: part
    operands: [0]
    effect: {mark: purified, note: keeps only harmless markup}
  - names: org.owasp.encoder.Encode.forJavaScript{,Attribute}
    effect: {escapes: '[\t\n\r"&''\\]', spelled: codes, note: &in-a-script escapes it for a string in a script}
  - {names: org.owasp.encoder.Encode.forJavaScript, effect: {escapes: '[/-]', spelled: backslashed, note: *in-a-script}}
  - {names: org.owasp.encoder.Encode.forJavaScriptSource, effect: {escapes: '["''\\]', spelled: backslashed, note: *in-a-script}}
  - names: &backslashers
      - org.owasp.encoder.Encode.forJavaScriptBlock
      - org.apache.commons.text.StringEscapeUtils.escape{JavaScript,EcmaScript}
      - org.springframework.web.util.JavaScriptUtils.javaScriptEscape
    effect: {escapes: '["''/\\]', spelled: backslashed, note: *in-a-script}
  - {names: *backslashers, effect: {escapes: '[\t\n\r]', spelled: codes, note: *in-a-script}}
  - {names: org.springframework.web.util.JavaScriptUtils.javaScriptEscape, effect: {escapes: '[<>]', spelled: codes, note: *in-a-script}}
  - names: ["org.owasp.encoder.Encode.forJava", "org.apache.commons.text.StringEscapeUtils.escape{Java,Json}"]
    effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}
  - {names: org.owasp.esapi.Encoder.encodeForHTMLAttribute, effect: {admits: '[\w,.-]', spelled: entities, note: encodes its punctuation}}
  - {names: org.owasp.esapi.Encoder.encodeForJavaScript, effect: {admits: '[\w,.]', spelled: codes, note: encodes its punctuation}}
  - {names: org.owasp.esapi.Encoder.encodeForCSS, effect: {admits: '[\w #]', spelled: codes, note: encodes its punctuation}}
  - names: org.owasp.encoder.Encode.forHtmlUnquotedAttribute
    effect: {escapes: '[\s"&''/<=>`]', spelled: entities, note: encodes its punctuation}
  - {names: org.owasp.esapi.Encoder.encodeForSQL, passes: [1], effect: &sql {escapes: "[']", spelled: doubled, note: escapes its quotes}}
  - {names: org.apache.commons.text.StringEscapeUtils.escapeSql, effect: *sql}
  - {names: org.owasp.esapi.Encoder.encodeForOS, passes: [1], effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}}
  - {names: org.owasp.esapi.Encoder.encodeForXPath, effect: {admits: '[\w ,.-]', spelled: entities, note: encodes its punctuation}}
  - names: [org.owasp.esapi.Encoder.encodeForLDAP, org.springframework.ldap.support.LdapEncoder.filterEncode]
    effect: {escapes: '[*()\\]', spelled: codes, note: escapes it for an LDAP filter}
  - names: [org.owasp.esapi.Encoder.encodeForDN, org.springframework.ldap.support.LdapEncoder.nameEncode, javax.naming.ldap.Rdn.escapeValue]
    effect: {escapes: '["+,;<>\\]', spelled: backslashed, note: escapes it for a distinguished name}
  - names:
      - java.net.URLEncoder.encode
      - org.owasp.encoder.Encode.forUriComponent
      - org.owasp.esapi.Encoder.encodeForURL
      - org.springframework.web.util.UriUtils.encode
    passes: [0]
    effect: {admits: '[\w*+.~-]', spelled: percent, note: encodes its punctuation}
  - {names: "java.util.Base64.get{,Url,Mime}Encoder", returns: java.util.Base64.Encoder}
  - {names: "java.util.Base64.get{,Url,Mime}Decoder", returns: java.util.Base64.Decoder}
  - {names: java.util.Base64.Encoder.withoutPadding, returns: self}
  - names:
      - java.util.Base64.Encoder.encode{,ToString}
      - org.apache.commons.codec.binary.{Base64.encodeBase64{,String,URLSafeString},Hex.encodeHex{,String}}
      - org.owasp.esapi.Encoder.encodeForBase64
    passes: [0]
    effect: {admits: '[\w+/=-]', note: encodes its punctuation}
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
