# What programs call things. A name may put a label on a value, and from there the flow engine follows it.
# Each pattern is matched against the words of a name, in lower case and without digits, as in `user id`.
version: 1

# The first whose pattern ends a name gives it its kind.
kinds:
  - label: secret
    kind: password hash
    endings:
      - (pass ?word|passwd|pwd|passphrase|passcode|pw) (hash|digest)
      - (hashed|encrypted) (pass ?word|passwd|pwd|passphrase|passcode|pw)
    despite_a_start: true
  - label: secret
    kind: password
    endings:
      - (pass ?word|passwd|pwd|passphrase|passcode)( confirm\w*| raw| plain)?
  - label: secret
    kind: token
    endings:
      - (access|auth|refresh|bearer|session|api|reset|id|jwt|oauth) token
      - api ?key|(secret|private) (access )?key|client secret|jwt|otp|authorization|auth header
  - label: personal
    kind: card
    endings:
      - credit card|(card|cc) (number|num|no)|ccn|cvv|cvc
  - label: personal
    kind: identifier
    endings:
      - ssn|social security( number)?|passport (number|no)|national (id|insurance number)|tax id|iban
  - label: personal
    kind: health
    endings:
      - diagnos[ie]s|(medical|health) (record|history|notes)( number)?|medications?|mrn
  - label: personal
    kind: contact
    endings:
      - email( address)?|phone( number)?|date of birth|dob|birth ?date|home address
  - label: identity
    kind: user
    endings:
      - (current|logged in|authenticated|signed in) (user|account|member)( id)?|principal

# A name that starts with one of these words speaks about such a value, and does not hold one.
starts:
  - is|has|use|show|need\w*|no|num|with|from|support|valid\w*|masked|redacted|encrypted|hashed
  - forgot|change|check|set|send|reset(?! token)
  - tpl|tmpl|template|err|msg|label|page|route|event|action

# Words in the name of a call that runs none of the project's code, and whose result cannot be read back.
hiding:
  - \w*hash\w*(?! (map|set|table))|sha|md|(hex)?digest|kdf|make password|generate from password|password encoder
  - hmac|[bs]?crypt|pbkdf|argon|blake
  - mask\w*|redact\w*|encrypt\w*|obfuscate|anonymi[sz]e|scrub

# Words in the name of such a call that gives only a part of a text.
cutting:
  - substr\w*|sub sequence|slice|truncate\w*|abbreviate|char at|^(left|right)$

# Words in the name of such a call that reads a variable of the environment, or else gives its default.
environment:
  - env(?!elop)\w*|getenv
  - ^(decouple )?config$

# Words in the name of what an amount is taken from.
funds:
  - balances?|credits?|funds|wallet|coins

# What is taken from them.
amounts:
  - amount|amt|sum|value|price|quantity|qty

# The libraries' functions and types go by their qualified names, as in the models.
numbers:
  functions:
    converts:
      - builtins.{int,float,round,Number,BigInt,parseInt,parseFloat,intval,floatval,doubleval,ceil,floor,intdiv}
      - builtins.{Number.parse{Int,Float},Math.{ceil,floor,round,trunc}}
      - "{decimal.Decimal,math.{ceil,floor,trunc,Ceil,Floor,Round}}"
      - "{strconv.{Atoi,ParseInt,ParseUint,ParseFloat},time.Duration}"
      - java.lang.{{Integer,Long,Short,Float,Double}.valueOf,Math.{round,ceil,floor}}
      - java.lang.{Integer.parseInt,Long.parseLong,Short.parseShort,Float.parseFloat,Double.parseDouble}
      - org.apache.commons.lang3.math.NumberUtils.to{Int,Long,Double}
      - "*.{intValue,longValue,doubleValue}"
    least: ["{builtins,builtin,builtins.Math,java.lang.{Math,Integer,Long}}.min", math.Min]
    greatest: ["{builtins,builtin,builtins.Math,java.lang.{Math,Integer,Long}}.max", math.Max]
    magnitude: ["{builtins,builtins.Math,java.lang.Math}.abs", "math.{Abs,fabs}", builtins.absint]
  types:
    - builtins.{int,float}
    - decimal.Decimal
    - pydantic.{PositiveInt,NonNegativeInt,StrictInt,PositiveFloat,conint,confloat}
    - builtin.{{,u}int{,32,64},float32,float64}
    - time.Duration
    - java.lang.{Integer,Long,Short,Float,Double,Number}
    - java.math.{BigDecimal,BigInteger}
  ranges: ["builtins.{range,xrange}"]
  sizes:
    - names:
        - "{time,asyncio,gevent,eventlet,trio,anyio,tornado.gen}.sleep"
        - "{os.urandom,secrets.token_{bytes,hex,urlsafe},random.randbytes,math.factorial,numpy.{zeros,ones}}"
        - "{builtins.Buffer.{alloc,allocUnsafe,allocUnsafeSlow},crypto.randomBytes}"
        - "*.{repeat,padStart,padEnd}"
        - "{time.Sleep,strings.Builder.Grow}"
        - "{java.lang.Thread.sleep,java.nio.ByteBuffer.allocate{,Direct}}"
        - builtins.{sleep,usleep,random_bytes,openssl_random_pseudo_bytes}
    - names:
        - "{strings,bytes}.Repeat"
        - org.apache.commons.lang3.StringUtils.repeat
        - builtins.{str_repeat,str_pad,array_fill}
      argument: 1
    - names:
        - builtins.{bytes,bytearray,Array,ArrayBuffer,Uint8Array}
        - java.util.{ArrayList,HashMap}
      or_data: true
    # The sides of an image, as a pair.
    - {names: ["*.resize"], or_data: true}
    - {names: [PIL.Image.new], argument: 1, or_data: true}
    # A page of records is at most the whole table.
    - {names: ["*.limit"], is_slight: true}
  # The words by which a parameter or a field declares a bound: in a keyword, a type, an annotation or a tag.
  floors:
    - g[te]|gte|min(?! (length|items))|positive|non negative|uint|between
  ceilings:
    - l[te]|lte|max(?! (length|items|digits))|oneof|between
  # The annotations that have an object's fields validated.
  enforcing:
    - valid|validated
  # The methods that refuse a request by a table of rules, and the rules that make a key a number.
  validators: [validate]
  numeric_rules:
    - int|integer|numeric
  # A function that names one of these reads the request, though no route leads to it.
  globals: [$_get, $_post, $_request, $_cookie]

# The parts of a request that a client fills, spelled just so. A parameter of which a telling one is read is taken for one.
requests:
  telling: [GET, POST, query_params, queryParams, path_params, pathParams, searchParams, query_string, queryString, form_data, cookies]
  others: [query, params, args, form, body, json, data, headers, files]

# The whole names of functions that make a value safe for a rule's sinks. A change that drops such a call is reported.
escapers:
  xss:
    - (conditional )?escape|e|esc|escape string|strip tags|sanitize( html)?|format html( join)?
    - html ?(escape( string)?|encode|special ?chars|entities)|(escape|encode)( for)? (html|xml)|esc (html|attr)|for html
  sql-injection:
    - quote (identifier|ident|name|literal)|escape (id|identifier|literal|sql)|(\w+ )?real escape string|(db )?qstr|esc sql
  command-injection:
    - escapeshell(arg|cmd)|(shell|shlex) (quote|escape)|escape shell( arg)?
  ldap-injection:
    - escape (filter( chars)?|ldap( \w+)*)|ldap escape|encode for ldap
