# java.lang and its text. A string has no type in the engine, so its methods are modelled for any object.
version: 1

aliases:
  java.lang.StringBuffer: java.lang.StringBuilder
  org.apache.commons.lang: org.apache.commons.lang3
  org.springframework.util.StringUtils: org.apache.commons.lang3.StringUtils

types:
  - names:
      - java.lang.{Integer,Long,Short,Byte,Float,Double,Boolean,Number,Enum}
      - java.math.{BigDecimal,BigInteger}
      - java.util.{UUID,Date}
      - java.sql.{Date,Timestamp}
      - java.time.{Instant,Duration,LocalDate,LocalTime,LocalDateTime,OffsetDateTime,ZonedDateTime,Year,YearMonth}
    narrow: true
  - names: [java.lang.Class, java.util.Locale]

attributes:
  - {names: java.lang.System.in, source: local}
  - {names: "java.io.File.separator{,Char}", constant: /}

calls:
  - {names: java.lang.System.getenv, source: local}
  - {names: java.lang.System.getProperty, passes: [1]}
  - names: java.lang.System.getProperty
    unless: {0: ['~^(os|line|path|file|sun|java)\.|^user\.dir$']}
    source: local
  - {names: java.io.Console.readLine, source: local}
  - {names: java.lang.System.console, returns: java.io.Console}
  - {names: java.lang.System.arraycopy, passes: [0], fills: 2}
  - {names: java.lang.System.exit, exits: true}
  - {names: [java.lang.Class.forName, java.lang.ClassLoader.loadClass], sink: {unsafe-import: 0}, passes: []}
  - {names: "java.util.Locale.{getDefault,forLanguageTag,of}", passes: [], returns: java.util.Locale}

  # Conversions.
  - names:
      - java.lang.{{Integer,Long,Short,Byte}.{valueOf,decode},{Float,Double}.valueOf}
      - java.lang.{Integer.parseInt,Long.parseLong,Short.parseShort,Byte.parseByte,Float.parseFloat,Double.parseDouble}
      - java.lang.Enum.valueOf
      - java.math.{BigDecimal,BigInteger}
      - java.util.UUID.fromString
      - java.time.{Instant,Duration,LocalDate,LocalTime,LocalDateTime,OffsetDateTime,ZonedDateTime,YearMonth}.parse
    effect: &narrowed {mark: safe, note: turns it into a value that holds no free text}
    guard: {mark: safe, holds: on-return, note: fails on any free text}
  - names: ["java.lang.Boolean.{valueOf,parseBoolean}", "org.apache.commons.lang3.math.NumberUtils.to{Int,Long,Double}"]
    effect: *narrowed
  - names:
      - "*.{hashCode,compareTo,ordinal,getClass,size,count,close,lastIndexOf,getResource,getResourceAsStream}"
      - "*.{hasNext,hasMoreElements,isPresent,intValue,longValue,doubleValue}"
      - java.lang.Math.{abs,min,max,round}
      - java.text.{SimpleDateFormat,DateFormat,DecimalFormat,NumberFormat}.{format,parse}
      - java.time.format.DateTimeFormatter.format
      - java.util.UUID.nameUUIDFromBytes
    passes: []

  # Text.
  - {names: "java.lang.String{,.valueOf,.copyValueOf}", op: same}
  - {names: ["java.util.Objects.toString", "java.util.Arrays.toString"], op: same}
  - {names: "*.{toString,toLowerCase,toUpperCase,getBytes,toCharArray,toByteArray,intern,trim,strip,stripIndent}", op: same}
  - {names: "*.{substring,subSequence}", op: substring}
  - {names: "*.{lines,group}", op: part}
  - {names: "*.charAt", op: character}
  - {names: "*.length", op: length}
  - {names: "*.split", op: split}
  - {names: "*.replace", op: replace}
  - {names: "*.replaceFirst", passes: [self, 1]}
  - {names: "*.replaceAll", when: {1: [given]}, op: substitute, operands: [0, 1, self], sink: {regex-injection: 0}}
  - {names: "*.concat", passes: [self, 0]}
  - {names: [java.lang.String.format, "*.formatted"], op: printf}
  - {names: java.text.MessageFormat.format, op: format, operands: [0..]}
  - {names: java.lang.String.join, op: join}
  - {names: [java.lang.StringBuilder, java.io.StringWriter, "*.append"], op: build}
  - {names: "*.insert", when: {1: [given]}, op: build, operands: [self, 1]}
  - {names: "java.util.{StringTokenizer,Scanner}", passes: [0]}
  - {names: "*.{nextToken,nextLine}", op: part}
  - {names: java.text.Normalizer.normalize, passes: [0], effect: {mark: decoded}}

  # Tests.
  - {names: ["*.{equals,equalsIgnoreCase,contentEquals}", java.util.Objects.equals], op: equals}
  - {names: "*.{contains,containsKey}", op: contains}
  - {names: "*.startsWith", op: starts-with}
  - {names: "*.endsWith", op: ends-with}
  - {names: "*.indexOf", op: find}
  - {names: "*.indexOf", passes: []}
  - {names: "*.{isEmpty,isBlank}", guard: {mark: safe, arg: self, note: shows that it is empty}}

  # Regular expressions.
  - {names: "*.matches", when: {0: [given], 1: [absent]}, op: match-whole, operands: [0, self], sink: {regex-injection: 0}}
  - {names: java.util.regex.Pattern.matches, op: match-whole, sink: {regex-injection: 0}}
  - {names: java.util.regex.Pattern.compile, op: constant, returns: java.util.regex.Pattern, sink: {regex-injection: 0}}
  - {names: java.util.regex.Pattern.quote, effect: {mark: safe, detail: [regex-injection], note: makes a pattern take it literally}}
  - {names: java.util.regex.Pattern.split, passes: [0]}
  - {names: [java.util.regex.Pattern.matcher, "*.matcher"], op: record, returns: java.util.regex.Matcher}
  - {names: java.util.regex.Matcher.matches, op: match-whole, operands: [self.0, self.1]}
  - {names: java.util.regex.Matcher.lookingAt, op: match, operands: [self.0, self.1]}
  - {names: "java.util.regex.Matcher.{find,group}", op: search, operands: [self.0, self.1]}
  - {names: java.util.regex.Matcher.replaceAll, op: substitute, operands: [self.0, 0, self.1]}

  # Commons Lang and Spring's helpers.
  - names: org.apache.commons.lang3.StringUtils.{trim,trimToEmpty,trimToNull,strip,stripToEmpty,lowerCase,upperCase,capitalize,trimWhitespace}
    op: same
  - {names: "org.apache.commons.lang3.StringUtils.default{String,IfEmpty,IfBlank}", passes: ["*"]}
  - {names: "org.apache.commons.lang3.StringUtils.{substring,substringAfter,substringBefore,substringBetween,left,right,abbreviate}", op: part}
  - {names: org.apache.commons.lang3.StringUtils.split, op: split}
  - {names: org.apache.commons.lang3.StringUtils.replace, op: replace}
  - {names: "org.apache.commons.lang3.StringUtils.equals{,IgnoreCase}", op: equals}
  - {names: org.apache.commons.lang3.StringUtils.contains, op: contains}
  - {names: org.apache.commons.lang3.StringUtils.startsWith, op: starts-with}
  - {names: org.apache.commons.lang3.StringUtils.endsWith, op: ends-with}
  - {names: "org.apache.commons.lang3.StringUtils.is{Empty,Blank}", guard: {mark: safe, note: shows that it is empty}}
  - names: org.apache.commons.lang3.StringUtils.{isNotEmpty,isNotBlank,hasText,hasLength}
    guard: {mark: safe, holds: if-false, note: shows that it is empty}
  - names: org.apache.commons.lang3.{StringUtils.isNumeric,math.NumberUtils.isDigits}
    guard: {mark: safe, note: admits only digits}
  - names: org.apache.commons.lang3.StringUtils.isAlpha{,numeric}
    guard: {admits: '[\w]', note: admits no punctuation or spaces}
