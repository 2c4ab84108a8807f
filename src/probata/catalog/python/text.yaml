# Regular expressions, encodings, markup and URLs in the standard library.
version: 1

aliases:
  "{regex,re2}": re
  "{urlparse,six.moves.urllib.parse}": urllib.parse
  urllib.quote: urllib.parse.quote
  urllib.quote_plus: urllib.parse.quote_plus
  urllib.unquote: urllib.parse.unquote
  urllib.unquote_plus: urllib.parse.unquote_plus
  urllib.urlencode: urllib.parse.urlencode
  "{simplejson,ujson,orjson,flask.json}": json
  "{ConfigParser}": configparser
  "configparser.{RawConfigParser,SafeConfigParser}": configparser.ConfigParser

calls:
  - names: re.{compile,match,fullmatch,search,sub,subn,findall,finditer,split}
    sink: {regex-injection: 0|pattern}
  # RE2, which is an alias here, does not backtrack.
  - names: re.{match,search,findall,finditer,split}
    imports: re
    when: {0|pattern: &exponential [exponential]}
    sink: {regex-backtracking: 1|string}
  - {names: "re.{sub,subn}", imports: re, when: {0|pattern: *exponential}, sink: {regex-backtracking: 2|string}}
  - {names: re.fullmatch, imports: re, when: {0|pattern: [exponential-whole]}, sink: {regex-backtracking: 1|string}}
  - {names: "re.Pattern.{match,search,findall,finditer,split}", when: {self: *exponential}, sink: {regex-backtracking: 0|string}}
  - {names: "re.Pattern.{sub,subn}", when: {self: *exponential}, sink: {regex-backtracking: 1|string}}
  - {names: re.Pattern.fullmatch, when: {self: [exponential-whole]}, sink: {regex-backtracking: 0|string}}
  - names: re.{match,search,findall,finditer,split}
    imports: re
    when: {0|pattern: &polynomial [polynomial]}
    sink: {regex-backtracking: 1|string}
    given: &long the input must be allowed to be thousands of characters long
  - {names: "re.{sub,subn}", imports: re, when: {0|pattern: *polynomial}, sink: {regex-backtracking: 2|string}, given: *long}
  - {names: re.fullmatch, imports: re, when: {0|pattern: [polynomial-whole]}, sink: {regex-backtracking: 1|string}, given: *long}
  - names: re.Pattern.{match,search,findall,finditer,split}
    when: {self: *polynomial}
    sink: {regex-backtracking: 0|string}
    given: *long
  - {names: "re.Pattern.{sub,subn}", when: {self: *polynomial}, sink: {regex-backtracking: 1|string}, given: *long}
  - {names: re.Pattern.fullmatch, when: {self: [polynomial-whole]}, sink: {regex-backtracking: 0|string}, given: *long}
  # In multi-line mode the anchors hold at every line break, so a match checks only one line.
  - {names: re.compile, when: {1|flags: [re.M, re.MULTILINE]}, passes: []}
  - {names: "re.{match,search}", when: {2|flags: [re.M, re.MULTILINE]}, passes: [1|string]}
  - {names: re.compile, op: constant, returns: re.Pattern}
  - {names: [re.match, re.Pattern.match], op: match}
  - {names: [re.fullmatch, re.Pattern.fullmatch], op: match-whole}
  - {names: [re.search, re.Pattern.search], op: search-once}
  - {names: [re.sub, re.Pattern.sub], op: substitute}
  - {names: ["re.{findall,finditer}", "re.Pattern.{findall,finditer}"], op: search}
  - {names: re.split, passes: [1|string]}
  - {names: re.escape, effect: {mark: safe, detail: [regex-injection], note: makes it match only itself}}

  - names: [html.escape, cgi.escape, "xml.sax.saxutils.{escape,quoteattr}"]
    op: escape-markup
  - names: html.escape
    only: {1|quote: [absent, true]}
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - {names: html.escape, unless: {1|quote: [absent, true]}, effect: &tags-only {escapes: '[&<>]', spelled: entities, note: escapes tags but not every quote}}
  - {names: [cgi.escape, "xml.sax.saxutils.{escape,quoteattr}"], effect: *tags-only}
  - {names: cgi.escape, only: {1|quote: [true]}, effect: {escapes: '["]', spelled: entities, note: escapes double quotes but not single ones}}
  - names: [html.unescape, xml.sax.saxutils.unescape]
    op: changed
    effect: {mark: decoded, detail: ["&"]}

  - {names: "urllib.parse.{quote,quote_plus,urlencode}", op: changed}
  - names: urllib.parse.quote
    only: {1|safe: [absent, /]}
    effect: {admits: '[\w.~/-]', spelled: percent, note: percent-encodes it}
  - names: urllib.parse.quote
    only: {1|safe: [""]}
    effect: {admits: '[\w.~-]', spelled: percent, note: percent-encodes it}
  - names: urllib.parse.quote_plus
    only: {1|safe: [absent, ""]}
    effect: {admits: '[\w.~+-]', spelled: percent, note: percent-encodes it}
  # It puts in each `=` and `&` itself, and encodes those of the values.
  - names: urllib.parse.urlencode
    only: {2|safe: [absent, ""]}
    effect: {admits: '[\w.~+-]', spelled: percent, note: percent-encodes it}
  # Callers list the delimiters of a URL as safe, and no quotes, brackets or spaces.
  - names: "urllib.parse.{quote,quote_plus}"
    only: {1|safe: &delimiters ['~^[^\s"<>\\`]+$']}
    effect: &delimited {escapes: '[\s"<>\\`]', spelled: percent, note: percent-encodes it}
  - {names: urllib.parse.urlencode, only: {2|safe: *delimiters}, effect: *delimited}
  - names: urllib.parse.{unquote,unquote_plus,unquote_to_bytes}
    op: changed
    effect: {mark: decoded, detail: ["%"]}
  - names: urllib.parse.{parse_qs,parse_qsl}
    op: part
    effect: {mark: decoded, detail: ["%"]}
  - {names: "urllib.parse.{urlparse,urlsplit}", op: parse-url}
  - {names: urllib.parse.urljoin, op: join-url}

  - names: ["base64.{b64encode,urlsafe_b64encode,standard_b64encode,b32encode,b16encode}", binascii.hexlify]
    op: changed
    effect: {admits: '[\w+/=-]', note: encodes it in harmless characters}
  - names:
      - base64.{b64decode,urlsafe_b64decode,standard_b64decode,b32decode,b16decode,decodebytes,decodestring}
      - binascii.{unhexlify,a2b_base64}
      - builtins.bytes.fromhex
      - codecs.decode
      - zlib.decompress
    op: changed
    effect: {mark: decoded}
  - {names: unicodedata.normalize, passes: [1], effect: {mark: decoded}}

  - names: [json.loads, json.load, ast.literal_eval]
    op: changed
    effect: {mark: structured}
  - names: json.dumps
    passes: [0|obj]
    effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}

  - {names: configparser.ConfigParser.get, op: section-get}
  - {names: configparser.ConfigParser.set, op: section-set}
  - {names: string.Template, op: same}
  - {names: "string.Template.{substitute,safe_substitute}", op: fill}

  - names:
      - logging.{debug,info,warning,warn,error,exception,critical}
      - logging.Logger.{debug,info,warning,warn,error,exception,critical}
    unless: {0: ["~%r"]}
    sink: {log-injection: 0..}
    passes: []
  - {names: logging.getLogger, passes: [], returns: logging.Logger}
