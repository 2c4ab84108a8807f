# Strings, patterns, encodings, filters and numbers.
version: 1

calls:
  - {names: builtins.strval, op: text}
  - {names: "builtins.{trim,ltrim,rtrim,chop}", op: trim}
  - names:
      - builtins.{strtolower,strtoupper,mb_strtolower,mb_strtoupper,ucfirst,lcfirst,ucwords,nl2br,wordwrap,str_pad,str_repeat}
      - builtins.{utf8_encode,utf8_decode,mb_convert_encoding,mb_convert_case,chunk_split,print_r,var_export,serialize}
    op: same
  - {names: "builtins.{gettext,_}", op: itself}
  - {names: builtins.iconv, passes: [2]}
  - {names: "builtins.{substr,mb_substr,mb_strimwidth}", op: substring}
  - {names: "builtins.{strstr,stristr,strrchr,strtok,str_split,strrev,dirname,str_getcsv,pathinfo,strtr}", op: part}
  # A table that is written out is lowered to its replacements.
  - names: builtins.strtr
    only: {2: [absent]}
    unless: {1: [input]}
    effect: {mark: conditional, note: rewrites it by a table that could not be read}
  - {names: builtins.explode, op: split}
  - {names: builtins.implode, op: join}
  - {names: builtins.str_replace, op: replace}
  - {names: builtins.vsprintf, op: printf}
  - {names: builtins.preg_replace, op: substitute}
  - {names: builtins.preg_replace_callback, only: {3: [absent]}, op: substitute-in, operands: [2, 0, 1]}
  - {names: builtins.preg_replace_callback, passes: [2]}
  - {names: "builtins.{preg_split,preg_grep}", passes: [1]}
  - {names: "builtins.preg_{match,match_all,replace,replace_callback,split,grep}", sink: {regex-injection: 0}}
  - {names: "builtins.{preg_match,preg_match_all}", op: search}
  - {names: builtins.preg_quote, op: changed, effect: {mark: safe, detail: [regex-injection], note: makes it match only itself}}
  - {names: builtins.strpbrk, op: contains-any}
  - {names: builtins.str_starts_with, op: starts-with}
  - {names: builtins.str_ends_with, op: ends-with}
  - {names: builtins.parse_url, only: {1: [builtins.PHP_URL_HOST]}, op: host}
  - {names: builtins.parse_url, op: parse-url}
  - {names: "builtins.{strlen,mb_strlen,strpos,stripos,strrpos,mb_strpos,strcmp,strcasecmp,strncmp,substr_count,levenshtein}", passes: []}

  - names: builtins.{intval,floatval,doubleval,boolval,abs,round,ceil,floor,intdiv,number_format,ord,crc32,strtotime,mktime,ip2long,hexdec,dechex}
    passes: [0]
    effect: &number {mark: safe, note: turns it into a value that holds no free text}
  - {names: "builtins.UnitEnum.{from,tryFrom}", passes: [0], effect: *number}
  - {names: ["builtins.{DateTime,DateTimeImmutable,date_create}", "{Carbon.Carbon,Carbon.CarbonImmutable,Illuminate.Support.Carbon}{,.parse}"], passes: [0], effect: *number}
  - {names: "builtins.{date,gmdate,date_format}", passes: []}
  - {names: "builtins.{min,max}", passes: ["*"]}
  - {names: "builtins.{is_numeric,is_int,is_integer,is_float,is_bool}", guard: &numeric {mark: safe, note: admits only numbers}}
  - {names: "builtins.ctype_{digit,xdigit}", guard: {mark: safe, note: admits only digits}}
  - {names: "builtins.ctype_{alnum,alpha,lower,upper}", guard: {admits: '[\w]', note: admits no punctuation or spaces}}

  # Without ENT_QUOTES, given flags leave single quotes as they are. Since PHP 8.1 no flags mean ENT_QUOTES.
  - {names: &html "builtins.{htmlspecialchars,htmlentities}", op: escape-markup}
  # Without `double_encode`, the input's own `&#39;` stays as it is.
  - names: *html
    only: &twice {3|double_encode: [absent, true]}
    unless: {1|flags: &both-quotes [absent, builtins.ENT_QUOTES, 3]}
    effect: &tags-only {escapes: '[&<>]', spelled: entities, note: escapes tags but not every quote}
  - {names: *html, unless: *twice, effect: {<<: *tags-only, escapes: '[<>]'}}
  - names: *html
    when: {1|flags: [builtins.ENT_COMPAT, 2]}
    effect: {escapes: '["]', spelled: entities, note: escapes double quotes but not single ones}
  - names: *html
    when: {1|flags: *both-quotes}
    only: *twice
    effect: &escaped {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - {names: *html, when: {1|flags: *both-quotes}, unless: *twice, effect: {<<: *escaped, escapes: '[<>"'']'}}
  # It leaves a `<` before a space, where that opens no tag.
  - {names: builtins.strip_tags, only: {1: [absent]}, effect: {removes: '[<]', note: takes out tags but leaves quotes}}
  - {names: builtins.strip_tags, op: changed}
  - {names: "builtins.{html_entity_decode,htmlspecialchars_decode}", op: changed, effect: {mark: decoded, detail: ["&"]}}
  - {names: builtins.addslashes, op: changed, effect: &slashed {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}}
  - {names: "builtins.{stripslashes,stripcslashes}", op: changed, effect: {mark: decoded, detail: ["\\'"]}}
  - names: builtins.{urlencode,rawurlencode,http_build_query}
    op: changed
    effect: {admits: '[\w.~+-]', spelled: percent, note: percent-encodes it}
  - {names: "builtins.{urldecode,rawurldecode}", op: changed, effect: {mark: decoded, detail: ["%"]}}
  - {names: "builtins.{base64_decode,hex2bin,gzinflate,gzuncompress,gzdecode,str_rot13,quoted_printable_decode}", op: changed, effect: {mark: decoded}}
  - {names: builtins.bin2hex, op: changed, effect: {admits: '[\w]', note: encodes it in harmless characters}}
  - names: builtins.base64_encode
    op: changed
    effect: {admits: '[\w+/=]', note: encodes it in harmless characters}
  - {names: builtins.json_decode, op: changed, effect: {mark: structured}}
  # It writes `</script>` as `<\/script>`, and leaves other tags as they are.
  - {names: "builtins.{,wp_}json_encode", effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}}
  - {names: &json "builtins.{,wp_}json_encode", op: part, effect: {mark: quoted, detail: [xss], note: writes it as data}}
  - {names: *json, effect: {escapes: '["\\]', spelled: backslashed, note: writes it as data}}
  - {names: *json, effect: {mark: excludes, detail: [</], note: writes it as data}}
  - {names: *json, when: {1|flags: [builtins.JSON_UNESCAPED_SLASHES, 64]}, effect: {mark: inserts, detail: [/], note: leaves its slashes as they are}}
  - {names: *json, when: {1|flags: [builtins.JSON_HEX_TAG]}, effect: {escapes: '[<>]', spelled: codes, note: escapes tags but not every quote}}
  - {names: *json, when: {1|flags: [builtins.JSON_HEX_APOS]}, effect: {escapes: "[']", spelled: codes, note: escapes its quotes}}

  - {names: builtins.filter_var, op: changed}
  - names: builtins.filter_var
    only: {1: [builtins.FILTER_VALIDATE_INT, builtins.FILTER_VALIDATE_FLOAT, builtins.FILTER_VALIDATE_BOOL, builtins.FILTER_VALIDATE_BOOLEAN]}
    unless: {2: [builtins.FILTER_FLAG_ALLOW_THOUSAND]}  # It admits `1'000`.
    guard: *numeric
  - {names: builtins.filter_var, only: {1: [builtins.FILTER_VALIDATE_IP, builtins.FILTER_VALIDATE_MAC]}, guard: {admits: '[\w.:-]', note: admits only an address}}
  - {names: builtins.filter_var, only: {1: [builtins.FILTER_SANITIZE_NUMBER_INT, builtins.FILTER_SANITIZE_NUMBER_FLOAT]}, effect: *number}
  - names: builtins.filter_var
    only: {1: [builtins.FILTER_SANITIZE_SPECIAL_CHARS]}
    effect: *escaped
  - names: builtins.filter_var
    only: {1: &lenient [builtins.FILTER_SANITIZE_FULL_SPECIAL_CHARS, builtins.FILTER_SANITIZE_STRING]}
    effect: {<<: *escaped, escapes: '[<"'']'}
  - names: builtins.filter_var
    only: {1: *lenient}
    when: {2: [builtins.FILTER_FLAG_NO_ENCODE_QUOTES]}
    effect: {mark: inserts, detail: ['"', "'"], note: takes out tags but leaves quotes}
  - {names: builtins.filter_var, only: {1: [builtins.FILTER_SANITIZE_ADD_SLASHES, builtins.FILTER_SANITIZE_MAGIC_QUOTES]}, effect: *slashed}
  - names: builtins.filter_var
    only: {1: [builtins.FILTER_SANITIZE_EMAIL]}
    effect: {admits: '[\w!#$%&''*+.=?@\[\]^`{|}~-]', note: keeps the characters of an e-mail address}
  - names: builtins.filter_var
    only: {1: [builtins.FILTER_VALIDATE_EMAIL, builtins.FILTER_VALIDATE_URL]}
    effect: {mark: weak, note: checks only that it is well formed}
