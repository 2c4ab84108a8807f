# The language's constructs, its superglobals, and its functions on arrays and other functions.
# Functions are named in lower case. `languages/php/intrinsics.py` reorders the arguments of a few.
version: 1

types:
  - {names: "builtins.{int,UnitEnum,DateTime,DateTimeImmutable}", narrow: true}
  - {names: builtins.object, injected: true}

attributes:
  - {names: "builtins.{_GET,_POST,_REQUEST,_COOKIE}", source: remote}
  - names: builtins._SERVER
    source: remote
    sent: '^(HTTP_(?!HOST$)|QUERY_STRING|(ORIG_)?PATH_INFO|PHP_(AUTH_|SELF)|CONTENT_TYPE|RE(QUEST_URI|DIRECT_URL))|[a-z]'
  - {names: "builtins.{REQUEST_URI,PHP_SELF}", source: remote, url_start: true}
  - names: builtins._FILES
    source: remote
    effect: {removes: '[/]', note: keeps only the last part of the path}
  - {names: builtins._ENV, source: local}
  - {names: builtins._SESSION, source: file, shared: true}

calls:
  # Where nothing is seen to write an entry of the session, it is text from a store.
  - {names: builtins._SESSION, source: file, is_text: true}
  # An entry of `$_SERVER` at a computed key.
  - {names: builtins.server-entry, op: itself}
  - names: builtins.server-entry
    unless: {1: ["~^HTTP_"]}
    effect: {mark: conditional, note: may read an entry that the server fills in}
  - {names: &printing "builtins.{echo,exit}", sink: {xss: 0}, shape: body, input: '^(?!.*\.(REQUEST_URI|QUERY_STRING)\b)', passes: []}
  - names: *printing
    sink: {xss: 0}
    shape: body
    input: '\.(REQUEST_URI|QUERY_STRING)\b'
    given: the address must be decoded, or hold a character that browsers leave unencoded
  - names: builtins.echo-line
    sink: {xss: 0}
    shape: body
    given: this line of plain text must be printed into a page, and not to a terminal or a log
    passes: []
  - {names: builtins.exit, exits: true}
  - {names: "builtins.{print_r,var_export}", only: {1: [absent, false]}, sink: {xss: 0}, shape: body, passes: []}
  - {names: "builtins.{var_dump,vprintf}", sink: {xss: "*"}, shape: body, passes: []}
  - {names: builtins.include, sink: {file-inclusion: 0}, passes: []}
  - {names: builtins.eval, sink: {code-injection: 0}, dialect: php, passes: []}
  - {names: builtins.create_function, sink: {code-injection: "*"}, dialect: php, passes: []}
  - {names: builtins.assert, sink: {code-injection: 0}, dialect: php, text: ., given: "PHP must be older than 8.0, which stopped running an assertion's text", passes: []}
  - names: builtins.unserialize
    unless: {1: [given]}
    because: the call says which classes may be made
    sink: {unsafe-deserialization: 0}
    passes: [0]
    effect: {mark: decoded}
  - {names: builtins.extract, only: {1: [absent, builtins.EXTR_OVERWRITE, builtins.EXTR_IF_EXISTS]}, sink: {variable-injection: 0}, shape: body, input: '^builtins\._\w+$', passes: []}
  - {names: builtins.parse_str, op: part, effect: {mark: decoded, detail: ["%"]}}
  - {names: "builtins.{getenv,getopt,readline}", source: local}
  - {names: "builtins.{getallheaders,apache_request_headers,filter_input_array}", source: remote}

  # `$name()` and `new $name`.
  - {names: "builtins.{callable,call_user_func,call_user_func_array}", sink: {unsafe-import: 0}, text: ^$, shape: body}
  - {names: builtins.callable, op: itself}
  - {names: builtins.member, op: get-member}
  - {names: builtins.call_user_func, callback: {function: 0, arguments: 1..}}
  - {names: builtins.call_user_func_array, callback: {function: 0, spread: 1}}
  - {names: builtins.array_map, callback: {function: 0, each: 1..}}

  - {names: "*.<append>", op: append}
  - {names: builtins.array_values, op: values}
  - {names: builtins.array_keys, op: keys}
  - {names: builtins.each, op: items}
  - {names: "builtins.{array_filter,array_unique,array_diff,array_diff_key,array_change_key_case,iterator_to_array}", op: itself}
  - {names: "builtins.array_{slice,reverse,pad,chunk,column,flip,splice}", passes: [0]}
  - {names: "builtins.{array_pop,array_shift,reset,end,current,next,prev}", op: part}
  - {names: "builtins.{array_intersect,array_fill_keys}", passes: [1]}
  - {names: builtins.array_fill, passes: [2]}
  - names:
      - builtins.{count,sizeof,array_sum,array_search,array_rand,range,gettype,get_class,defined,constant,version_compare}
      - builtins.{is_a,is_array,is_string,is_object,is_scalar,is_callable,is_resource,function_exists,class_exists,method_exists}
      - builtins.{sort,rsort,usort,uasort,uksort,ksort,asort,shuffle,ini_get}
    passes: []
