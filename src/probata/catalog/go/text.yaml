# The built-in functions, and the standard library's text, numbers, errors and collections.
version: 1

aliases:
  bytes: strings
  strings.Buffer: strings.Builder
  golang.org/x/exp/slices: slices
  golang.org/x/exp/maps: maps
  github.com/pkg/errors: errors
  "github.com/{google/uuid,gofrs/uuid,gofrs/uuid/v5,satori/go.uuid}": uuid

types:
  - {names: builtin.struct, validates: true}
  - {names: ["builtin.{{,u}int{,8,16,32,64},float32,float64,bool}", "time.{Time,Duration}", uuid.UUID], narrow: true}

calls:
  - {names: builtin.len, op: length}
  - {names: ["builtin.{cap,close,delete,clear,recover,print,println}", "errors.{Is,As}"], passes: []}
  - {names: builtin.copy, passes: [1], fills: 0}
  - {names: ["builtin.{min,max}", cmp.Or, "errors.{New,Wrap,Wrapf,Join,Unwrap}"], passes: ["*"]}
  - {names: ["context.{Background,TODO,With{Value,Cancel,Timeout,Deadline,outCancel}}", context.Context.Value], passes: []}

  - {names: ["fmt.{Sprintf,Errorf}", errors.Errorf], op: verbs}
  - {names: "fmt.Sprint{,ln}", op: adjoin}
  - {names: fmt.Fprintf, op: verbs, operands: [1..], hands: {arg: 0, method: Write}}
  - {names: "fmt.Fprint{,ln}", op: adjoin, operands: [1..], hands: {arg: 0, method: Write}}
  - {names: ["io.{WriteString,Copy,CopyN,CopyBuffer}"], op: same, operands: [1], hands: {arg: 0, method: Write}}
  - {names: "fmt.Print{,f,ln}", passes: []}
  - {names: "fmt.Sscan{,f,ln}", passes: [0], decodes: 1..}
  - {names: ["{io,io/ioutil}.{ReadAll,NopCloser}", "io.{LimitReader,TeeReader}", "strings.NewReader"], op: same}
  - {names: "io.Read{Full,AtLeast}", passes: [0], fills: 1}
  - {names: "bufio.New{Reader,ReaderSize,Scanner}", op: same, returns: bufio.Reader}
  - {names: "bufio.Reader.{Text,Bytes,ReadString,ReadBytes,ReadLine}", op: part}
  - {names: "bufio.Reader.{Scan,Err}", passes: []}
  - {names: bufio.NewWriter, op: itself}
  - {names: "*.Read", only: {1: [absent]}, passes: [self], fills: 0}

  - {names: "strings.NewBuffer{,String}", op: build, returns: strings.Builder}
  - {names: "strings.Builder.{Write,WriteString,WriteByte,WriteRune,ReadFrom}", op: write}
  - {names: "strings.Builder.{String,Bytes}", op: written}
  - {names: strings.Builder.WriteTo, op: written, hands: {arg: 0, method: Write}}
  - {names: "strings.Builder.{Len,Grow,Reset}", passes: []}

  - {names: "strings.{ToLower,ToUpper,ToTitle,Title,Clone,ToValidUTF8}", op: same}
  - {names: "strings.{TrimSpace,TrimRight,TrimSuffix}", op: trim}
  - {names: "strings.{TrimFunc,CutSuffix,Repeat}", op: same}
  - {names: "strings.{Trim,TrimLeft,TrimPrefix,CutPrefix}", op: trim}
  - {names: "strings.{Split,SplitN,Fields}", op: split}
  - {names: "strings.{SplitAfter,SplitAfterN,FieldsFunc,SplitSeq,FieldsSeq,Lines}", op: part}
  - {names: strings.Cut, op: part, results: 2}
  - {names: strings.Join, op: join, operands: [1, 0]}
  - {names: strings.Replace, only: {3: [-1]}, op: replace, operands: [0, 1, 2]}
  - {names: "strings.Replace{,All}", op: replace}
  - {names: strings.NewReplacer, op: record, returns: strings.Replacer}
  - {names: strings.Replacer.Replace, op: replace-pairs}
  - {names: strings.HasPrefix, op: starts-with}
  - {names: strings.HasSuffix, op: ends-with}
  - {names: ["strings.Contains{,Rune}", slices.Contains], op: contains}
  - {names: strings.ContainsFunc, op: some}
  - {names: strings.Map, callback: {function: 0, arguments: 1}}
  - {names: "unicode.Is{Letter,Digit,Number,Upper,Lower}", guard: {admits: '[\w]', note: admits no punctuation or spaces}}
  - {names: unicode.IsSpace, guard: {admits: '[\s]', note: admits only white space}}
  - {names: "unicode.To{Lower,Upper}", op: same}
  - {names: strings.ContainsAny, op: contains-any}
  - {names: "strings.{Index,IndexByte,IndexRune,LastIndex}", op: find}
  - {names: "strings.{EqualFold,Equal}", op: equals}
  - {names: ["strings.{Count,Compare,IndexAny}", "slices.{Index,IndexFunc,ContainsFunc}", "sort.{Strings,Slice}"], passes: []}
  - {names: "slices.{Clone,Sorted,Collect,Compact,Values}", op: list}
  - {names: maps.Keys, op: keys}
  - {names: maps.Values, op: values}

  - names: ["strconv.{Atoi,ParseInt,ParseUint,ParseFloat,ParseBool}", "uuid.{Parse,FromString}"]
    effect: &no-free-text {mark: safe, note: turns it into a value that holds no free text}
    guard: {mark: safe, holds: if-no-error, note: fails on any free text}
  - {names: uuid.Validate, guard: {mark: safe, holds: if-false, note: fails on any free text}}
  - names:
      - strconv.{Itoa,FormatInt,FormatUint,FormatFloat,FormatBool}
      - time.{Parse,ParseDuration,ParseInLocation,Unix,UnixMilli,Duration}
      - uuid.MustParse
    effect: *no-free-text
  - {names: "strconv.Quote{,ToASCII}", op: same, effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}}

  - {names: "regexp.{,Must}Compile{,POSIX}", op: same, returns: regexp.Regexp}
  - {names: ["regexp.Match{,String}", "regexp.Regexp.{Match{,String},Find{,All}{,String}{,Submatch}}"], op: search}
  - {names: "regexp.Regexp.ReplaceAll{,String,Literal,LiteralString}", op: substitute, operands: [self, 1, 0]}
