# The language's own objects, and the methods of strings and arrays, for an object of any type.
# A name in angle brackets is syntax, which the front end lowers to a call.
version: 1

aliases:
  "builtins.{window,globalThis,global,self,top,parent}": builtins

types:
  - {names: [builtins.BareObject, builtins.JsonText]}

calls:
  # Code.
  - {names: builtins.eval, sink: {code-injection: 0}, passes: []}
  - {names: builtins.Function, sink: {code-injection: "*"}, passes: []}
  - {names: "builtins.{setTimeout,setInterval}", sink: {code-injection: 0}, text: '[(=;]'}
  - {names: "builtins.{setTimeout,setInterval}", callback: {function: 0, arguments: 2..}}
  - {names: [builtins.setImmediate, builtins.queueMicrotask, process.nextTick], callback: {function: 0, arguments: 1..}}
  - {names: builtins.<import>, sink: {unsafe-import: 0}, passes: []}
  - {names: builtins.RegExp, sink: {regex-injection: 0}, op: constant}
  - names: [builtins.RegExp.escape, escape-string-regexp]
    effect: {mark: safe, detail: [regex-injection], note: makes it match only itself}

  # Conversions.
  - {names: builtins.Number, op: same, returns: builtins.Number}  # A test of the number is a test of the whole text.
  - names: ["builtins.{Number,parseInt,parseFloat,BigInt,Date}", "builtins.Number.parse{Int,Float}"]
    effect: {mark: safe, note: turns it into a value that holds no free text}
  - names:
      - builtins.{<type name>,<later>,Symbol,Date.now,Date.parse,Array.isArray,clearTimeout}
      - builtins.Math.{abs,ceil,floor,max,min,pow,round,sign,sqrt,trunc}
      - "*.{charCodeAt,codePointAt,localeCompare,lastIndexOf,findIndex,search,toFixed,toISOString,getTime}"
      - builtins.console.{log,info,warn,error,debug,trace}
    passes: []
  - {names: builtins.Boolean, op: truth}
  - names: ["builtins.Number.{isInteger,isSafeInteger,isFinite}", builtins.isFinite]
    guard: {mark: safe, note: admits only numbers}
  - {names: builtins.isNaN, guard: &a-number {mark: safe, holds: if-false, note: admits only numbers}}
  # This one converts nothing, and so is false of any text.
  - {names: builtins.Number.isNaN, only: {0: [builtins.Number]}, guard: *a-number}
  - {names: builtins.<typeof>, only: {1: [number, boolean, bigint]}, guard: {mark: safe, note: admits only numbers}}
  - {names: builtins.<typeof>, only: {1: [string]}, guard: {mark: stringified, note: admits only plain strings}}
  - {names: builtins.<typeof>, passes: []}
  - {names: "*.toString", only: {0: [hex, base64url]}, effect: {admits: '[\w-]', note: encodes it in harmless characters}}
  - {names: [builtins.String, "*.toString"], op: text, effect: {mark: stringified, note: makes it a plain string}}
  - {names: builtins.JSON.parse, op: changed, effect: {mark: structured}}
  - names: builtins.JSON.stringify
    op: part
    returns: builtins.JsonText
    effect: {mark: quoted, detail: [code-injection, nosql-injection], note: writes it as data}
  - {names: builtins.JSON.stringify, effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}}
  - names: [builtins.encodeURIComponent, querystring.escape]
    op: changed
    effect: {admits: '[\w!''()*.~-]', spelled: percent, note: percent-encodes it}
  - {names: builtins.escape, op: changed, effect: {admits: '[\w*+./@-]', spelled: percent, note: percent-encodes it}}
  - names: builtins.encodeURI
    op: changed
    effect: {escapes: '[\s"%<>\[\\\]^`{|}]', spelled: percent, note: percent-encodes it}
  - names: ["builtins.{decodeURIComponent,decodeURI,unescape}", querystring.unescape]
    op: changed
    effect: {mark: decoded, detail: ["%"]}
  - {names: builtins.atob, op: changed, effect: {mark: decoded}}
  - {names: builtins.btoa, effect: {admits: '[\w+/=]', note: encodes it in harmless characters}}
  - {names: builtins.Buffer.from, when: {1: [base64, base64url, hex]}, op: changed, effect: {mark: decoded}}
  - {names: "builtins.Buffer{,.from,.concat}", op: same}
  # Nearly every page and widget draws on it for an id or an effect.
  - {names: builtins.Math.random, flag: weak-random, seldom: true}

  # Regular expressions. A literal's text starts with a comment, and `replace` and `split` take other text as it is.
  - {names: "*.{test,exec}", when: {self: [exponential]}, sink: {regex-backtracking: 0}}
  - names: "*.{test,exec}"
    when: {self: [polynomial]}
    sink: {regex-backtracking: 0}
    given: &long the input must be allowed to be thousands of characters long
  - names: &matchers "*.{match,matchAll,search,replace,replaceAll,split}"
    only: &literal {0: ['~^(\(\?m\))?\(\?#']}
    when: {0: [exponential]}
    sink: {regex-backtracking: self}
  - {names: *matchers, only: *literal, when: {0: [polynomial]}, sink: {regex-backtracking: self}, given: *long}

  # Strings.
  - {names: "*.{toLowerCase,toUpperCase,toLocaleLowerCase,toLocaleUpperCase,normalize,padStart,padEnd,repeat}", op: same}
  - {names: "*.{trim,trimStart,trimEnd,trimLeft,trimRight,valueOf}", op: same}
  - {names: "*.{slice,substring,substr}", op: substring}
  - {names: "*.{splice,charAt,matchAll}", op: part}
  - {names: "*.split", op: split}
  - {names: "*.join", op: join-with}
  - {names: "*.concat", op: concatenate}
  - names: "*.{replace,replaceAll}"
    only: {0: ['~^\(\?#all\)\\?''$'], 1: ['''\''''', '''"''"''']}
    op: same
    effect: {mark: escapes, detail: ["'\\''"], note: takes each `'` out of the quotes}
  - {names: "*.{replace,replaceAll}", only: {0: ['~^(\(\?m\))?\(\?#all\)']}, op: substitute-in}
  - names: "*.replace"
    only: {0: ['~\)\^\((\?:)?\\\.\\\..*\)\+$']}
    effect: {mark: not-starts, detail: [..], note: takes off every leading `..`}
  - names: "*.replace"
    only: {0: ['~#all\)\\\.(\{2,\}|\\\.\+)$'], 1: ["", .]}
    effect: {mark: excludes, detail: [..], note: takes out every `..`}
  - names: "*.replace"
    only: {0: ['~\)(\^|(?<=#all\)))(\\/|\[[\\/]+\])(\+|\*|\{2,\})$'], 1: [/]}
    effect: {mark: not-starts, detail: [//], note: leaves one `/` at its start}
  - names: "*.replace"
    only: {0: ['~\)\^(\\/|\[[\\/]+\])[+*]$'], 1: [""]}
    effect: {mark: not-starts, detail: [/], note: takes off every leading `/`}
  - {names: "*.replace", op: replace-first}
  - {names: "*.replaceAll", op: replace}
  - {names: "*.startsWith", op: starts-with}
  - {names: "*.endsWith", op: ends-with}
  - {names: "*.indexOf", op: find}
  - {names: "*.indexOf", passes: []}
  - {names: "*.{includes,has,hasOwnProperty}", op: contains}
  - {names: "*.includes", passes: []}
  - {names: [builtins.<has>, builtins.Object.hasOwn], op: contains}
  - {names: "*.test", op: search}
  - {names: "*.exec", only: {self: ['~^(\(\?m\))?\(\?#']}, op: search}
  - {names: "*.match", op: search, operands: [0, self]}
  - names: "*.{test,exec}"
    only: {self: &option ['~^\(\?#\w+\)\^(\\s\*)?\\?-$']}
    guard: &no-option {mark: not-starts, detail: ["-"], holds: if-false, note: turns away a leading `-`}
  - {names: "*.match", only: {0: *option}, guard: {<<: *no-option, arg: self}}
  - names: "*.{test,exec}"
    only: {self: &upward ['~^\(\?#\w+\)\^\\\.\\\.[(?:|\[\]\\/$)]*$']}
    guard: &not-upward {mark: not-starts, detail: [..], holds: if-false, note: turns away a leading `..`}
  - {names: "*.match", only: {0: *upward}, guard: {<<: *not-upward, arg: self}}
  - names: "*.{test,exec}"
    only: {self: &parent ['~^\(\?#\w+\)(\([?:^|\[\]\\/]*/[\^|\[\]\\/]*\)|\[[\\/]+\])?\\\.\\\.[(?:|\[\]\\/$)]*$']}
    guard: &no-parent {mark: excludes, detail: [..], holds: if-false, note: turns away `..`}
  - {names: "*.match", only: {0: *parent}, guard: {<<: *no-parent, arg: self}}
  - {names: "util.format", op: printf}

  # Arrays, maps and sets.
  - {names: "builtins.{Set,Array.from}", op: list}
  - {names: "builtins.{Map,WeakMap}", op: mapping}
  - {names: "*.{push,add}", op: append}
  - {names: "*.<push all>", op: extend}
  - {names: "*.unshift", op: insert}
  - {names: "*.pop", op: pop}
  - {names: "*.{shift,at}", passes: [self]}
  - {names: "*.{sort,reverse,toSorted,toReversed,flat}", op: list}
  - {names: "*.{get,getAll}", op: get}
  - {names: "*.set", op: set}
  - {names: ["*.keys", "builtins.{<keys>,Object.keys,Object.getOwnPropertyNames,Reflect.ownKeys}"], op: keys}
  - {names: ["*.values", builtins.Object.values], op: values}
  - {names: ["*.entries", builtins.Object.entries], op: items}
  - {names: "*.{forEach,map,flatMap}", callback: {function: 0, each: self}}
  - {names: "*.filter", op: filter}
  - {names: "*.{find,findLast}", op: first}
  - {names: "*.every", op: every}
  - {names: "*.some", op: some}
  - {names: "*.{reduce,reduceRight}", op: fold}

  # Objects, functions and promises. A promise is taken for its value.
  - {names: builtins.Object.assign, op: merge}
  - {names: builtins.Object.fromEntries, op: from-pairs}
  - {names: "builtins.{URLSearchParams,FormData}.entries", op: itself}
  - names: ["builtins.Object.{freeze,seal}", "builtins.Promise.{resolve,all}", builtins.structuredClone, util.promisify]
    op: itself
  - {names: "builtins.Promise.{race,any}", op: element}
  - {names: builtins.<bind>, op: partial}
  - {names: "*.then", callback: {function: 0, arguments: self}}
  - {names: "*.{catch,finally}", op: itself}

  # Prototypes.
  - {names: builtins.Object.create, only: {0: [null]}, passes: [], returns: builtins.BareObject}
  - {names: builtins.<key of>, when: {1: [builtins.BareObject]}, passes: []}
  - {names: builtins.<key of>, op: itself}
  - {names: builtins.<key before>, when: {1: [input]}, op: itself}
  - {names: builtins.<key before>, passes: []}
  - {names: builtins.<pollute>, sink: {prototype-pollution: 0}}
  - names: builtins.<comparison>
    only: {1: [absent]}
    guard: &other-key {mark: excludes, detail: [__proto__], holds: if-false, note: turns away `__proto__`}
  - names: builtins.<comparison>  # With a second argument, in a file whose keys can also go the other way.
    only: {1: [given]}
    guard: {mark: weak, holds: if-false, note: "turns away `__proto__`, and not the way through `constructor.prototype`"}
  - {names: "*.{includes,has,test}", when: {self: ["~__proto__"]}, guard: *other-key}
  - {names: "*.{includes,startsWith,match}", when: {0: ["~^__$|__proto__"]}, guard: {<<: *other-key, arg: self}}
