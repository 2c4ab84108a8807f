# Kernel, and the methods of strings, arrays and hashes, for an object of any type.
# `X.new` is a call of `X`. A block is the keyword `_block`. A name in angle brackets is syntax.
version: 1

types:
  - {names: [Integer, Float, Numeric, BigDecimal, Rational, Time, Date, DateTime], narrow: true}

attributes:
  - {names: [ARGV, ENV, STDIN, ARGF], source: local}

calls:
  # Code.
  - {names: [Kernel.eval, "*.{eval,instance_eval,class_eval,module_eval}"], sink: {code-injection: 0}, passes: []}
  - {names: "Kernel.{load,require,require_relative}", sink: {file-inclusion: 0}, only_remote: true, passes: []}
  - {names: &dispatch "*.{send,public_send,__send__,try,try!,method,instance_variable_get,instance_variable_set}", sink: {unsafe-reflection: 0}, text: ^$, shape: body}
  - {names: *dispatch, passes: [self]}
  - {names: "*.{constantize,safe_constantize}", sink: {unsafe-import: self}, text: '^(::)?$', passes: []}
  - {names: "*.const_get", sink: {unsafe-import: 0}, text: '^(::)?$', passes: []}
  - {names: "Kernel.{abort,exit}", exits: true}
  - {names: Kernel.gets, source: local}
  - {names: "Kernel.{p,pp,print,printf,puts,sleep,warn}", passes: []}

  # Conversions. What is turned into a number is cut off at its first other character.
  - {names: "*.{to_i,to_f,to_r,to_d,to_date,to_time,to_datetime,in_time_zone,round,floor,ceil,abs,ord,hex}", passes: [self], effect: &number {mark: safe, note: turns it into a value that holds no free text}}
  - names: ["Kernel.{Integer,Float,BigDecimal}", "{Date,DateTime,Time}.{parse,strptime,iso8601,rfc3339,at}", "Time.zone.{parse,at}", IPAddr]
    passes: [0]
    effect: *number
  - {names: "Kernel.{Integer,Float}", unless: {exception: [false]}, guard: {mark: safe, holds: on-return, note: fails on any free text}}
  - {names: "*.{size,length,bytesize,index,rindex,strftime,iso8601,respond_to?,casecmp,frozen?,hash,object_id}", passes: []}
  - {names: ["*.{to_s,to_str,to_sym,to_param}", Kernel.String], op: text, effect: {mark: stringified, note: makes it a plain string}}
  - {names: String, op: same}
  - {names: "*.to_sym", returns: Kernel.Symbol}
  - {names: "*.inspect", op: same, effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}}
  - {names: "*.{is_a?,kind_of?,instance_of?}", only: {0: &numbers [Integer, Float, Numeric]}, guard: {mark: safe, arg: self, note: admits only numbers}}
  - {names: Kernel.<case>, only: {0: *numbers}, guard: {mark: safe, arg: 1, note: admits only numbers}}
  - {names: Kernel.<case>, only: {0: &pattern ['~^(\(\?\w+\))?\(\?#regex\)']}, op: search}
  - {names: Kernel.<case>, when: {0: [Regexp]}, unless: {0: [constant]}, op: search}
  - {names: [Kernel.<case>, "*.{is_a?,kind_of?,instance_of?}"], passes: []}

  # Regular expressions. A literal's text starts with a comment, and `gsub` takes any other text as it is.
  - {names: "Regexp{,.compile}", sink: {regex-injection: 0}, op: constant, operands: [0], returns: Regexp}
  - {names: "Regexp.{escape,quote,union}", passes: ["*"], effect: {mark: safe, detail: [regex-injection], note: makes it match only itself}}
  - {names: &matchers "*.{match,match?}", only: {self: *pattern}, op: search}
  - {names: *matchers, when: {self: [Regexp]}, unless: {self: [constant]}, op: search}
  - {names: *matchers, op: search, operands: [0, self]}
  - {names: *matchers, when: {self: [exponential]}, sink: {regex-backtracking: 0}, given: &old-ruby "Ruby must be older than 3.2, or the pattern must look back or refer to a group"}
  - {names: "*.{match,match?,scan,gsub,sub,split}", only: {0: *pattern}, when: {0: [exponential]}, sink: {regex-backtracking: self}, given: *old-ruby}
  - {names: "*.grep", op: part}

  # Strings.
  - {names: "*.{downcase,upcase,capitalize,swapcase,encode,force_encoding,scrub,b,ljust,rjust,center,squish,squeeze,strip_heredoc,indent}", op: same}
  - {names: "*.{titleize,humanize,camelize,classify,underscore,dasherize,pluralize,singularize,unicode_normalize,succ}", op: changed}
  - {names: "*.{strip,lstrip,rstrip,chomp,delete_prefix,delete_suffix}", op: trim}
  - {names: "*.{truncate,byteslice,chop}", op: substring}
  - {names: "*.{scan,chars,lines,bytes,partition,captures,named_captures,tr}", op: part}
  - {names: "*.rpartition", op: split-last}
  - {names: "*.split", op: split}
  - {names: "*.join", op: join-with}
  - {names: "*.gsub", only: {0: *pattern, 1: [absent], _block: [given]}, op: substitute-in, operands: [self, 0, _block]}
  - {names: "*.gsub", only: {0: *pattern}, op: substitute-in}
  - {names: "*.gsub", op: replace}
  - {names: "*.sub", op: replace-first}
  - {names: "*.{gsub,sub}", passes: [self, 1]}
  - {names: "*.{start_with?,starts_with?}", op: starts-with}
  - {names: "*.{end_with?,ends_with?}", op: ends-with}
  - {names: "*.casecmp?", op: equals}
  - {names: "Kernel.{format,sprintf}", op: printf}
  - {names: Kernel.<append>, op: concatenate}
  - {names: "*.parameterize", passes: [self], effect: {admits: '[\w-]', note: keeps only letters and digits and hyphens}}

  # Arrays and hashes.
  - {names: ["*.{to_a,to_ary,to_set,compact,compact_blank,flatten,sort,reverse,uniq,shuffle,drop,each_slice}", Set], op: list}
  - {names: [Kernel.Array, Array.wrap, Kernel.Hash, "*.{dup,clone,deep_dup,to_h,to_hash,with_indifferent_access}", "*.{,deep_}{symbolize,stringify}_keys"], op: itself}
  - {names: "*.{except,without,slice,extract!}", passes: [self], returns: self}
  - {names: "*.{push,append,add}", op: append}
  - {names: "*.{unshift,prepend}", op: insert}
  - {names: "*.concat", op: extend}
  - {names: "*.{first,last,sample,min,max,shift,pop,take}", only: {0: [absent]}, op: element}
  - {names: "*.{first,last,sample,shift,pop,take}", passes: [self]}
  - {names: "*.{fetch,delete}", op: get}
  - {names: "*.{fetch,delete,values_at}", passes: [self]}
  - {names: "*.store", op: set}
  - {names: "*.keys", op: keys}
  - {names: "*.values", op: values}
  - {names: Kernel.<entries>, op: unpacked}
  - {names: "*.{merge,deep_merge,reverse_merge,with_defaults}", op: mapping, returns: self}
  - {names: "*.{key?,has_key?}", op: contains}
  - {names: "*.{select,filter,find_all}", when: &block {_block: [given]}, op: filter, operands: &over [self, _block]}
  - {names: "*.{find,detect}", when: *block, op: first, operands: *over}
  - {names: "*.all?", when: *block, op: every, operands: *over}
  - {names: "*.any?", when: *block, op: some, operands: *over}
  - {names: "*.{inject,reduce}", when: *block, op: fold, operands: [self, _block, 0]}
  - {names: "*.{map,collect,flat_map,each,transform_values}", when: *block, callback: {function: _block, each: self}}
  - {names: [OpenStruct, ActiveSupport.HashWithIndifferentAccess], op: mapping}
  - {names: "*.{any?,all?,none?,key?,has_key?}", passes: []}

  # Encodings.
  - {names: ["JSON.{parse,parse!}", ActiveSupport.JSON.decode], op: changed, effect: {mark: structured}}
  - {names: &json "JSON.{generate,dump,pretty_generate}", op: part, effect: &data {mark: quoted, detail: [xss, code-injection], note: writes it as data}}
  # Active Support's also spells `<`, `>` and `&` as codes.
  - {names: &to-json "*.to_json", passes: [self], effect: *data}
  - {names: ["JSON.{generate,dump,pretty_generate}", *to-json], effect: {escapes: '["\\]', spelled: backslashed, note: writes it as data}}
  - {names: *to-json, when: {_escapes_markup: [true]}, effect: {escapes: '[<>&]', spelled: codes, note: writes it as JSON that holds no markup}}
  - {names: "Base64.{,strict_,urlsafe_}encode64", op: changed, effect: {admits: '[\w+/=\n-]', note: encodes it in harmless characters}}
  - {names: ["Base64.{,strict_,urlsafe_}decode64", "*.{unpack,unpack1,pack}"], op: changed, effect: {mark: decoded}}
  - names: ["CGI.{escapeHTML,escape_html,h}", "ERB.Util.{html_escape,h}", Rack.Utils.escape_html]
    op: escape-markup
    operands: [0]
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - {names: "CGI.{unescapeHTML,unescape_html}", op: changed, effect: {mark: decoded, detail: ["&"]}}
  - names: ["CGI.{escape,escapeURIComponent}", "ERB.Util.{url_encode,u}", "URI.encode_{www_form,www_form_component,uri_component}", "Rack.Utils.{escape,build_query}"]
    op: changed
    operands: [0]
    effect: &percent {admits: '[\w*.~+=&-]', spelled: percent, note: percent-encodes it}
  - {names: "*.to_query", passes: [self], effect: *percent}
  - {names: [CGI.unescape, "URI.{decode,unescape,decode_www_form,decode_www_form_component}", Rack.Utils.unescape], op: changed, effect: {mark: decoded, detail: ["%"]}}
  - {names: ["URI.parse", Kernel.URI, "Addressable.URI.{parse,heuristic_parse}"], op: parse-url, returns: URI.Generic}
  - {names: "*.{host,hostname}", op: host}
  - {names: "URI.Generic.{path,query,fragment,request_uri}", op: part}
  - {names: URI.Generic.scheme, op: scheme}
  - {names: "URI.Generic.{path,query,fragment,port}=", op: extend-url}
  - {names: URI.Generic.scheme=, only: {0: [null, http, https]}, guard: &scheme {mark: harmless-scheme, arg: self, holds: on-return, note: admits only harmless schemes}}
  - {names: "*.{is_a?,kind_of?,instance_of?}", only: {0: [URI.HTTP, URI.HTTPS]}, guard: {<<: *scheme, holds: if-true}}
  - {names: URI.Generic.host=, unless: {0: [null]}, op: rehost}
  # Its path may still start with two slashes.
  - {names: URI.Generic.host=, only: {0: [null]}, guard: {mark: conditional, detail: [open-redirect], arg: self, holds: on-return, note: takes off its host}}
  - {names: [URI.join, Addressable.URI.join], op: join-url, returns: URI.Generic}
