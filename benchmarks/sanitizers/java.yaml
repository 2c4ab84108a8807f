file: Probes.java
install: |
  apt-get download -qq 'libowasp-encoder-java=1.2.3-*' 'libowasp-esapi-java=2.4.0.0-*' 'libcommons-text-java=1.10.0-*' \
    'libspring-web-java=4.3.30-*' 'libspring-core-java=4.3.30-*' 'libjsoup-java=1.15.3-*' 'libguava-java=31.1-*' \
    'libcommons-lang3-java=3.12.0-*' 'libcommons-lang-java=2.6-*' 'libcommons-io-java=2.11.0-*' \
    'libcommons-codec-java=1.15-*' 'libowasp-java-html-sanitizer-java=20191001.1-*'
  for package in *.deb; do dpkg -x "$package" libraries; done
  cat > ESAPI.properties <<END
  ESAPI.Encoder=org.owasp.esapi.reference.DefaultEncoder
  ESAPI.Logger=org.owasp.esapi.logging.java.JavaLogFactory
  Logger.LogEncodingRequired=false
  Logger.UserInfo=false
  Logger.ClientInfo=false
  Logger.LogApplicationName=false
  Logger.ApplicationName=probes
  Logger.LogServerIP=false
  END
  touch esapi-java-logging.properties validation.properties
run: java -cp '.:libraries/usr/share/java/*' -Dorg.owasp.esapi.logSpecial.discard=true Probes.java
always: "true"
imports: |
  import java.util.*;
  import org.owasp.esapi.ESAPI;
  import org.owasp.esapi.codecs.MySQLCodec;
  import org.owasp.esapi.codecs.OracleCodec;
  import org.owasp.esapi.codecs.UnixCodec;
audited:
  start: |
    public class Probes {
  each: |
    void probeNUMBER(javax.servlet.http.HttpServletRequest request) throws Exception { String x = request.getParameter("x"); if (CHECK) Runtime.getRuntime().exec(RESULT); }
  end: |
    }
executed:
  start: |
    public class Probes {
      static Object probe(int number, String x) throws Exception {
        switch (number) {
  each: |
    case NUMBER: return CHECK ? (Object) RESULT : null;
  end: |2
        }
        return null;
      }
      public static void main(String[] arguments) {
        var answers = new StringBuilder();
        for (var lines = new Scanner(System.in); lines.hasNext(); ) {
          try {
            Object result = probe(lines.nextInt(), new String(HexFormat.of().parseHex(lines.next()), "UTF-8"));
            String text = result instanceof byte[] bytes ? new String(bytes) : result instanceof char[] all ? new String(all) : result.toString();
            answers.append(HexFormat.of().formatHex(text.getBytes("UTF-8")) + "\n");
          } catch (Exception refusal) {
            answers.append("-\n");
          }
        }
        System.out.print(answers);
      }
    }

probes:
  # Values with no free text.
  - names:
      - java.lang.{{Integer,Long,Short,Byte}.{valueOf,decode},{Float,Double,Boolean}.valueOf,Boolean.parseBoolean}
      - java.lang.{Integer.parseInt,Long.parseLong,Short.parseShort,Byte.parseByte,Float.parseFloat,Double.parseDouble}
      - org.apache.commons.lang3.math.NumberUtils.to{Int,Long,Double}
    samples: &number ["12"]
  - {names: "java.lang.{Integer,Long,Double}.valueOf", checks: NAME(x) != null, samples: *number}
  - {names: "type:java.lang.{Integer,Long,Short,Byte,Float,Double,Boolean}", gives: NAME.valueOf(x), samples: *number}
  - {names: type:java.lang.Number, gives: java.text.NumberFormat.getInstance().parse(x), samples: *number}
  - {names: "{,type:}java.math.{BigDecimal,BigInteger}", gives: new NAME(x), samples: *number}
  - {names: [java.lang.Enum.valueOf, type:java.lang.Enum], gives: "Enum.valueOf(java.time.Month.class, x)", samples: [MAY]}
  - {names: [java.util.UUID.fromString, type:java.util.UUID], gives: UUID.fromString(x), checks: UUID.fromString(x) != null, samples: [1-2-3-4-5]}
  - {names: "java.time.{Instant,OffsetDateTime,ZonedDateTime}.parse", samples: &moment ["2020-01-02T03:04:05Z"]}
  - {names: "type:java.time.{Instant,OffsetDateTime,ZonedDateTime}", gives: NAME.parse(x), samples: *moment}
  - {names: [java.time.Duration.parse, type:java.time.Duration], gives: java.time.Duration.parse(x), samples: [PT1S]}
  - {names: [java.time.LocalDate.parse, type:java.time.LocalDate], gives: java.time.LocalDate.parse(x), samples: &date ["2020-01-02"]}
  - {names: [java.time.LocalTime.parse, type:java.time.LocalTime], gives: java.time.LocalTime.parse(x), samples: ["03:04"]}
  - {names: [java.time.LocalDateTime.parse, type:java.time.LocalDateTime], gives: java.time.LocalDateTime.parse(x), samples: ["2020-01-02T03:04"]}
  - {names: [java.time.YearMonth.parse, type:java.time.YearMonth], gives: java.time.YearMonth.parse(x), samples: ["2020-01"]}
  - {names: type:java.time.Year, gives: NAME.parse(x), samples: ["2020"]}
  - {names: "type:java.{sql,util}.Date", gives: java.sql.Date.valueOf(x), samples: *date}
  - {names: type:java.sql.Timestamp, gives: NAME.valueOf(x), samples: ["2020-01-02 03:04:05"]}
  - {names: "org.apache.commons.lang3.{StringUtils.isNumeric,math.NumberUtils.isDigits}", checks: NAME(x), samples: *number}
  - {names: "org.apache.commons.lang3.StringUtils.isAlpha{,numeric}", checks: NAME(x)}
  - {names: "org.apache.commons.lang3.StringUtils.is{Empty,Blank}", checks: &or-sample (x.equals("ab") || NAME(x))}
  - {names: "org.apache.commons.lang3.StringUtils.isNot{Empty,Blank}", checks: (x.equals("ab") || !NAME(x))}
  - {names: "org.apache.commons.lang3.StringUtils.has{Text,Length}", checks: (x.equals("ab") || !org.springframework.util.StringUtils.LAST(x))}
  - {names: "*.{isEmpty,isBlank}", checks: (x.equals("ab") || x.LAST())}

  # Pages and encodings.
  - names:
      - org.owasp.encoder.Encode.for{{Html,Xml}{,Content,Attribute},HtmlUnquotedAttribute,CssString,Java,UriComponent}
      - org.owasp.encoder.Encode.forJavaScript{,Attribute,Block,Source}
      - org.apache.commons.text.StringEscapeUtils.escape{Xml10,Xml11,Html3,Html4,EcmaScript,Java,Json}
      - org.springframework.web.util.{HtmlUtils.htmlEscape{,Decimal,Hex},JavaScriptUtils.javaScriptEscape}
      - javax.naming.ldap.Rdn.escapeValue
  - {names: "org.apache.commons.text.StringEscapeUtils.escape{Xml,Html,JavaScript,Sql}", gives: org.apache.commons.lang.StringEscapeUtils.LAST(x)}
  - names: org.owasp.esapi.Encoder.encodeFor{HTML,HTMLAttribute,XML,XMLAttribute,JavaScript,CSS,XPath,LDAP,DN,URL}
    gives: ESAPI.encoder().LAST(x)
  - {names: org.owasp.esapi.Encoder.encodeForSQL, gives: "ESAPI.encoder().LAST(new OracleCodec(), x)"}
  - {names: org.owasp.esapi.Encoder.encodeForSQL, gives: "ESAPI.encoder().LAST(new MySQLCodec(MySQLCodec.Mode.STANDARD), x)", frame: '\\.'}
  - {names: org.owasp.esapi.Encoder.encodeForOS, gives: "ESAPI.encoder().LAST(new UnixCodec(), x)"}
  - {names: org.owasp.esapi.Encoder.encodeForBase64, gives: "ESAPI.encoder().LAST(x.getBytes(), false)"}
  - {names: com.google.common.html.HtmlEscaper.escape, gives: com.google.common.html.HtmlEscapers.htmlEscaper().escape(x)}
  - {names: org.jsoup.Jsoup.clean, gives: "NAME(x, org.jsoup.safety.Safelist.relaxed())"}
  - {names: org.owasp.html.PolicyFactory.sanitize, gives: [org.owasp.html.Sanitizers.IMAGES.sanitize(x), new org.owasp.html.HtmlPolicyBuilder().allowStyling().toFactory().sanitize(x)]}
  - {names: [java.net.URLEncoder.encode, org.springframework.web.util.UriUtils.encode], gives: 'NAME(x, "UTF-8")'}
  - {names: "java.util.Base64.Encoder.encode{,ToString}", gives: ["Base64.getEncoder().LAST(x.getBytes())", "Base64.getUrlEncoder().LAST(x.getBytes())"]}
  - {names: "org.apache.commons.codec.binary.{Base64.encodeBase64{,String,URLSafeString},Hex.encodeHex{,String}}", gives: NAME(x.getBytes())}
  - {names: java.util.regex.Pattern.quote, frame: '(?s)\\Q.*?\\E'}

  # Paths.
  - {names: java.io.File.getName, gives: new java.io.File(x).getName()}
  - {names: java.nio.file.Path.getFileName, gives: java.nio.file.Paths.get(x).getFileName()}
  - {names: "org.apache.commons.io.FilenameUtils.get{Name,BaseName,Extension}", samples: [a.b]}
  - {names: "org.apache.commons.lang3.StringUtils.getFilename{,Extension}", gives: org.springframework.util.StringUtils.LAST(x), samples: [a.b]}

read:
  Spring LDAP, of no stated version: org.springframework.ldap.support.LdapEncoder.{filterEncode,nameEncode}

assumed:
  A value that is no number, or no UUID, fails the constraint, as Bean Validation says:
    - javax.validation.constraints.{Digits,Min,Max,DecimalMin,DecimalMax}.<admits>
    - org.hibernate.validator.constraints.{Range,UUID}.<admits>
  It doubles the quotes of a literal, as JDBC says: java.sql.Statement.enquoteLiteral
  A servlet container decodes none of these, and a browser encodes them: javax.servlet.http.HttpServletRequest.get{QueryString,RequestURI,RequestURL}
