# Lodash, Underscore, and the validators.
version: 1

aliases:
  "{lodash-es,underscore,builtins._}": lodash

calls:
  - {names: [lodash.escape, validator.escape], op: escape-markup, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: "lodash{.,/,:}escape{RegExp,regexp}", effect: {mark: safe, detail: [regex-injection], note: makes it match only itself}}
  - {names: "lodash.{clone,cloneDeep,pick,omit,uniq,compact,sortBy,once,debounce,throttle,memoize}", op: itself}
  - {names: "lodash.{assign,assignIn,extend,merge,defaults}", op: merge}
  - {names: "lodash.{trim,toLower,toUpper,toString}", op: same}
  - {names: "lodash.{merge,mergeWith,defaultsDeep}", sink: {prototype-pollution: 1..}, only_remote: true, given: &old the library must be older than 4.17.17, seldom: true}
  - {names: "lodash.{set,setWith}", sink: {prototype-pollution: 1}, only_remote: true, given: *old, seldom: true}
  - {names: lodash.get, op: part}
  - {names: "lodash.{each,forEach,map}", callback: {function: 1, each: 0}}
  - {names: lodash.filter, op: filter}
  - {names: lodash.find, op: first}
  - {names: "lodash.{includes,contains,has}", op: contains}
  - names: lodash.{includes,contains}
    when: {0: ["~^__proto__$"]}
    guard: {arg: 1, mark: excludes, detail: [__proto__], holds: if-false, note: turns away `__proto__`}
  # The function is given each value and then its key, for which the value stands in.
  - {names: ["lodash.{forIn,forOwn,mapValues}", for-in, for-own], callback: {function: 1, each: 0, spread: 0}}
  - {names: lodash.keys, op: keys}
  - {names: lodash.values, op: values}
  - {names: lodash.isString, guard: {mark: stringified, note: admits only plain strings}}
  - {names: "lodash.{toNumber,toInteger}", effect: {mark: safe, note: turns it into a value that holds no free text}}
  - names: ["validator.is{Int,Float,Numeric,UUID,MongoId,Boolean,Port}", lodash.isInteger, uuid.validate]
    guard: {mark: safe, note: admits only a word with no free text}
  - {names: lodash.isNumber, unless: {0: [builtins.Number]}, guard: {mark: safe, note: admits only numbers}}  # NaN is one.
  - names: validator.is{Alpha,Alphanumeric,Hexadecimal}
    unless: {2.ignore: [given]}
    guard: {admits: '[\w]', note: admits no punctuation or spaces}
  - names: validator.is{Alpha,Alphanumeric}
    only: {2.ignore: ['~^[ _.-]*$']}
    guard: {admits: '[\w .-]', note: admits only a word with no free text}
  - {names: "validator.is{IP,FQDN}", guard: {admits: '[\w%.:-]', note: admits only a host's name or address}}
  - {names: [semver.valid, validator.isSemVer], guard: {admits: '[\w.+-]', note: admits only a word with no free text}}
  - {names: validator.isSlug, guard: {admits: '[\w-]', note: admits only a word with no free text}}
  # `remove` takes the place of its own list.
  - {names: slugify, only: {1.strict: [true]}, effect: {admits: '[\w-]', note: keeps only letters and digits and hyphens}}
  - {names: slugify, unless: {1.remove: [given]}, effect: {admits: '[\w!"''()*+.:@~-]', note: keeps only a plain file name}}

  # Template text is code.
  - names: ["ejs.{render,compile}", "{pug,jade}.{render,compile}", "handlebars.{compile,precompile}", lodash.template, nunjucks.renderString, dot.template]
    sink: {template-injection: 0}
    passes: []
  - {names: "{ejs,pug}.renderFile", render: {dialect: node, name: 0, context: [1]}, passes: []}
  - {names: handlebars.SafeString, sink: {xss: 0}, passes: []}
  - {names: ["handlebars.{,Utils.}escapeExpression", ejs.escapeXML], op: escape-markup, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
