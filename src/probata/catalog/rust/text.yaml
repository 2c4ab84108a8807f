# Text, numbers, regular expressions, Serde and the encodings.
version: 1

aliases:
  "{regex_lite,fancy_regex,regex.bytes}": regex
  "{serde_yaml,serde_yml,serde_urlencoded,serde_qs,toml,rocket.serde.json.serde_json}": serde_json
  "{shell_escape.unix,shell_words}": shell_escape

calls:
  - {names: String.new, op: empty-text}
  - {names: String.with_capacity, op: empty-text}
  - {names: ["String.{from,from_str,from_utf8,from_utf8_lossy}", std.str.from_utf8, "{str,String,ToString}.{to_string,to_owned,as_str,trim}", "ToOwned.to_owned", Into.into], op: same}
  - {names: "*.{to_string,as_str,as_bytes,into_bytes,into_string,to_str,to_string_lossy,as_os_str,display,chars,bytes}", only: {0: [absent]}, op: same}
  - {names: "*.{to,to_ascii}_{lower,upper}case", op: same}
  - {names: "*.{trim,trim_start,trim_end,trim_end_matches}", op: trim}
  - {names: ["*.{trim_matches,trim_start_matches,strip_prefix,strip_suffix,split_once,rsplit_once,split_at,lines}"], op: part}
  - {names: "*.trim_start_matches", only: {0: [/]}, effect: {mark: not-starts, detail: [/], note: takes off every leading `/`}}
  - {names: "*.{split,rsplit,split_terminator,split_whitespace}", op: split}
  - {names: "*.{splitn,rsplitn,repeat}", op: part}
  - {names: "*.join", only: {0: &separator ['~^(\W*|\W+(?i:and|or|union( all)?)\W+|<.*>)$']}, op: join-with}
  - {names: "*.concat", only: {0: [absent]}, op: same}
  - {names: "*.replace", op: replace}
  - {names: "*.replacen", op: replace-first, operands: [self, 0, 1]}
  - {names: "*.starts_with", op: starts-with}
  - {names: "*.ends_with", op: ends-with}
  - {names: "*.eq_ignore_ascii_case", op: equals}
  - {names: std.fmt.Debug.fmt, op: same, effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}}
  - names: ["*.is_{,ascii_}{alphanumeric,alphabetic,lowercase,uppercase}", "*.is_{numeric,digit,ascii_digit,ascii_hexdigit}"]
    guard: &letters {admits: '[\w]', arg: self, note: admits no punctuation or spaces}
  - {names: ["char.is_{alphanumeric,alphabetic,numeric}", "{char,u8}.is_ascii_{alphanumeric,alphabetic,digit,hexdigit}"], guard: {<<: *letters, arg: 0}}
  - {names: "*.is_{,ascii_}whitespace", guard: {admits: '[\s]', arg: self, note: admits only white space}}

  - {names: "*.parse", only: {0: [absent]}, op: as-type}
  - names: ["{i,u}{8,16,32,64,128,size}.{from_str,from_str_radix}", "f{32,64}.from_str", "{uuid,sqlx.types}.Uuid.{parse_str,try_parse,from_str}", bson.oid.ObjectId.parse_str]
    effect: &no-free-text {mark: safe, note: turns it into a value that holds no free text}
    guard: {mark: safe, holds: if-present, note: fails on any free text}
  - {names: ["*.as_{i64,u64,f64,bool}", "chrono.{DateTime,NaiveDate,NaiveDateTime}.parse_from_{str,rfc3339,rfc2822}"], effect: *no-free-text}

  - {names: "serde_json.from_{str,slice,value,reader,bytes}", op: as-type}
  - {names: "serde_json.{from_{str,slice,value,reader,bytes},to_value}", op: itself}
  - {names: "serde_json.to_{string,vec}{,_pretty}", op: changed}
  - {names: ["{String,str,Box,std.borrow.Cow}.deserialize", serde.Deserialize.deserialize], op: same}
  - names: semver.Version.{parse,from_str}
    op: same
    effect: &version {admits: '[\w.+-]', note: admits only a version's number}
    guard: {<<: *version, holds: if-present}
  - {names: "semver.Version.{parse,from_str}", effect: {mark: excludes, detail: [..], note: turns away `..`}}
  - {names: "*.as_{array,object}", op: itself}

  - {names: regex.Regex.new, op: same, returns: regex.Regex}
  - {names: "regex.Regex.{is_match,find}", op: search}
  - {names: regex.Regex.captures, op: search-once}
  - {names: regex.Regex.replace_all, op: substitute, operands: [self, 1, 0]}

  - {names: ["html_escape.encode_{safe,quoted_attribute}", tera.escape_html, handlebars.html_escape, ammonia.clean_text], op: escape-markup, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: html_escape.encode_double_quoted_attribute, op: escape-markup, effect: {escapes: '[&<>"]', spelled: entities, note: escapes double quotes but not single ones}}
  - {names: html_escape.encode_text, op: escape-markup, effect: {escapes: '[&<>]', spelled: entities, note: escapes tags but not every quote}}
  - {names: ammonia.clean, op: changed, effect: {mark: purified, note: takes out the markup that can run script}}
  - {names: "urlencoding.encode{,_binary}", op: changed, effect: {admits: '[\w.~-]', spelled: percent, note: percent-encodes it}}
  - {names: url.form_urlencoded.byte_serialize, op: changed, effect: {admits: '[\w.*+-]', spelled: percent, note: percent-encodes it}}
  - {names: &percent "percent_encoding.{utf8_,}percent_encode", op: changed}
  - {names: *percent, only: {1: [percent_encoding.NON_ALPHANUMERIC]}, effect: {admits: '[\w]', spelled: percent, note: percent-encodes it}}
  - {names: *percent, unless: {1: [percent_encoding.NON_ALPHANUMERIC]}, effect: {mark: conditional, note: filters it in a way that was not read}}
  - {names: ["urlencoding.decode{,_binary}", "percent_encoding.percent_decode{,_str}"], op: changed, effect: {mark: decoded, detail: ["%"], note: decodes it}}
  - {names: "*.decode_utf8{,_lossy}", op: same}
  - {names: [hex.encode, "data_encoding.{HEXLOWER,HEXUPPER,BASE64URL_NOPAD}.encode", base64.engine.general_purpose.URL_SAFE_NO_PAD.encode], passes: [0], effect: {admits: '[\w-]', note: encodes it in harmless characters}}
  - {names: [slug.slugify], op: changed, effect: {admits: '[\w-]', note: keeps only letters and digits and hyphens}}
  - {names: ["shell_escape.{escape,quote}", "shlex.{,try_}quote"], op: changed, effect: {mark: quoted, detail: [command-injection], note: makes it one shell word}}
