# Built-in functions, and the methods of strings and containers. Few objects have a declared type,
# so these methods are modelled for an object of any type.
version: 1

aliases:
  "{__builtin__,six.moves.builtins}": builtins
  "builtins.{unicode,basestring}": builtins.str
  builtins.raw_input: builtins.input
  builtins.long: builtins.int
  builtins.file: builtins.open
  io.open: builtins.open

types:
  - names: builtins.{int,float,bool,complex}
    narrow: true
  - names:
      - decimal.Decimal
      - fractions.Fraction
      - uuid.UUID
      - datetime.{date,datetime,time,timedelta}
      - enum.{Enum,IntEnum,StrEnum,Flag,IntFlag}
    narrow: true
  - {names: "ipaddress.IPv4{Address,Network,Interface}", admits: '[\d./]'}

attributes:
  - {names: string.ascii_letters, constant: abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ}
  - {names: string.ascii_lowercase, constant: abcdefghijklmnopqrstuvwxyz}
  - {names: string.ascii_uppercase, constant: ABCDEFGHIJKLMNOPQRSTUVWXYZ}
  - {names: string.digits, constant: "0123456789"}
  - {names: string.hexdigits, constant: 0123456789abcdefABCDEF}

calls:
  # Code.
  - names: builtins.{eval,exec}
    sink: {code-injection: 0|source}
    passes: []
  # A program runs its own files with `exec`, but what it gives to `eval` is data.
  - {names: builtins.eval, sink: {code-injection: 0}, stored: [database, file, archive]}
  - names: builtins.eval
    when: {0: [input]}
    flag: code-injection
    given: someone else must be able to choose the text
  - names: builtins.compile
    op: same
  - names: builtins.execfile
    sink: {code-injection: 0}
  - names: builtins.__import__
    sink: {unsafe-import: 0|name}
    passes: []
  - names: builtins.input
    source: local

  # Conversions.
  - names:
      - builtins.{int,float,complex}
      - decimal.Decimal
      - fractions.Fraction
      - uuid.UUID
      - datetime.{date,datetime,time}.{fromisoformat,strptime}
      - time.strptime
    effect: {mark: safe, note: turns it into a value that holds no free text}
    guard: {mark: safe, holds: on-return, note: fails on any free text}
  # An IPv4 address holds no syntax, but it still chooses a host.
  - names: ipaddress.IPv4{Address,Network,Interface}
    effect: &address {admits: '[\d./]', note: admits only an address}
    guard: {<<: *address, holds: on-return}
  - names: ipaddress.{ip_address,ip_network,ip_interface,IPv6Address,IPv6Network,IPv6Interface}
    effect: &zone {mark: weak, note: "admits any text as the zone of an IPv6 address, after its `%`"}
    guard: {<<: *zone, holds: on-return}
  - names:
      - builtins.{ord,hash,id,round,abs,hex,oct,bin,range,callable,hasattr,issubclass,print}
      - "*.{count,index,rindex,strftime,isoformat,timestamp,hexdigest,digest,close,commit}"
    passes: []
  - names: builtins.bool
    op: truth
  - names: builtins.len
    op: length
  - names: builtins.str
    op: text
    effect: {mark: stringified, note: makes it a plain string}
  - names: [builtins.bytes, builtins.bytearray, builtins.format, builtins.memoryview, os.fspath, os.fsdecode, os.fsencode]
    op: same
  - names: builtins.{repr,ascii}
    op: same
    effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}
  - names: builtins.isinstance
    only: {1: [builtins.int, builtins.float, builtins.bool]}
    guard: {mark: safe, note: admits only numbers}
  - names: builtins.isinstance
    only: {1: [builtins.str]}
    guard: {mark: stringified, note: admits only plain strings}
  - names: builtins.isinstance
    only: {1: [pathlib.Path, pathlib.PurePath, os.PathLike, uuid.UUID]}
    guard: {mark: safe, as_sent: true, note: admits only a kind of object that no client can send}
  - names: builtins.isinstance
    passes: []

  # Strings.
  - names: "*.{lower,upper,casefold,title,capitalize,swapcase,encode,decode,expandtabs,ljust,rjust,center,zfill}"
    op: same
  - names: [textwrap.dedent, textwrap.indent, inspect.cleandoc, copy.copy, copy.deepcopy]
    op: same
  # An address that has lost its last slash no longer leads back to the same page.
  - {names: "*.{rstrip,removesuffix}", only: {0: [/]}, op: changed}
  - names: "*.{strip,lstrip,rstrip,removeprefix,removesuffix}"
    op: trim
  - names: "*.{strip,lstrip}"
    only: {0: ["~/"]}
    effect: {mark: not-starts, detail: [/, //], note: takes off any leading slash}
  - {names: "*.rsplit", only: {1|maxsplit: [1]}, op: split-last}
  - {names: "*.rpartition", op: split-last}
  - {names: "*.{split,rsplit}", op: split}
  - {names: "*.group", op: group}
  - {names: "*.{partition,rpartition,group,groups,groupdict}", op: part}
  - names: "*.splitlines"
    op: part
    effect: {removes: '[\n\r]', note: splits it at every line break}
  - names: "*.{format,format_map}"
    when: {self: [input]}
    sink: {format-string: self}
    shape: body
    only_remote: true
    given: an object that leads to something secret must be among the values
  - {names: "*.{format,format_map}", op: format}
  - {names: "*.join", imports: shlex, only: {self: [" "]}, op: join-words}
  - {names: "*.join", op: join}
  - {names: "*.replace", op: replace}
  - {names: "*.startswith", op: starts-with}
  - {names: "*.endswith", op: ends-with}
  - {names: "*.{find,rfind}", op: find}
  - names: "*.{isdigit,isdecimal,isnumeric}"
    guard: {mark: safe, arg: self, note: admits only digits}
  - names: "*.{isalnum,isalpha,isidentifier}"
    guard: {admits: '[\w]', arg: self, note: admits no punctuation or spaces}

  # Containers.
  - {names: "builtins.{list,tuple,set,frozenset,iter}", op: list}
  - {names: collections.deque, op: list}
  - {names: [builtins.dict, collections.OrderedDict], op: mapping}
  - {names: ["builtins.{sorted,reversed}", "*.{sort,reverse,remove,discard}"], op: reorder}
  - {names: "*.{append,add,put,put_nowait}", op: append}
  - {names: "*.{insert,appendleft}", op: insert}
  - {names: "*.{extend,writelines}", op: extend}
  - {names: "*.{pop,popleft,popitem}", op: pop}
  - {names: "*.{get,getlist,getall,getone,get_all,getfirst,get_nowait}", op: get}
  - {names: "*.setdefault", op: set-default}
  - {names: "*.update", op: update}
  - {names: "*.{keys,iterkeys}", op: keys}
  - {names: "*.{values,itervalues}", op: values}
  - {names: "*.{items,iteritems,lists}", op: items}
  - {names: ["*.{copy,to_dict,dict,model_dump,_asdict}", dataclasses.asdict, "typing.reveal_type"], op: itself}
  - {names: "builtins.{next,min,max}", op: element}
  - {names: builtins.enumerate, op: enumerate}
  - {names: [builtins.zip, itertools.zip_longest], op: zip}
  - {names: "*.issubset", op: subset}
  - {names: builtins.all, op: all}
  - {names: builtins.any, op: any}
  - {names: builtins.filter, passes: [1]}
  - names: [builtins.map, "*.{map,imap,imap_unordered,map_async}"]
    callback: {function: 0, each: 1..}

  # Objects.
  - {names: builtins.getattr, when: {0: [module]}, sink: {unsafe-reflection: 1}, text: ^$}
  - {names: builtins.getattr, op: get-member}
  - {names: builtins.globals, passes: [], returns: builtins.Globals}
  - {names: "builtins.Globals.{[],get}", sink: {unsafe-reflection: 0}, text: ^$, op: get-global}
  - {names: builtins.setattr, op: set}
  - {names: "builtins.{vars,locals}", op: members}
  - {names: "builtins.{staticmethod,classmethod}", op: itself}
  - {names: typing.cast, op: last}
  - {names: functools.partial, op: partial}
  - {names: functools.update_wrapper, op: itself}

  # Buffers and streams.
  - {names: "*.{read,readline,readlines,getvalue}", op: same}
  - {names: "io.{StringIO,BytesIO}", op: same, returns: io.StringIO}
  - {names: io.StringIO.write, op: write}
  - {names: "io.StringIO.{getvalue,read}", op: written}
