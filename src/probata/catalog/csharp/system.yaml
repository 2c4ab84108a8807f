# The base library's numbers, text, regular expressions and reflection. A string has no type in the engine, so its
# methods are modelled for any object. `Name<out>` is what the method `Name` leaves in its `out` argument.
version: 1

types:
  - names:
      - System.{{,U}Int{16,32,64,128},Decimal,Double,Single,Boolean,Enum,Guid,Version,Numerics.BigInteger}
      - System.{DateTime,DateTimeOffset,DateOnly,TimeOnly,TimeSpan}
    narrow: true
  - {names: [System.Globalization.CultureInfo, System.StringComparison]}

attributes:
  - {names: System.Environment.NewLine, constant: "\n"}
  - {names: System.Environment.CommandLine, source: local}
  - {names: System.Console.In, source: local}
  - {names: "System.Globalization.CultureInfo.{Invariant,Current,CurrentUI}Culture", type: System.Globalization.CultureInfo}

calls:
  - {names: ["System.Environment.Get{CommandLineArgs,EnvironmentVariable,EnvironmentVariables}", System.Console.ReadLine], source: local}
  - {names: [System.<throw>, "System.Environment.{Exit,FailFast}"], exits: true}
  - {names: "System.Console.{Write,WriteLine}", passes: []}
  - {names: [System.Diagnostics.Trace.Assert, "{Ardalis.GuardClauses,CommunityToolkit.Diagnostics}.Guard.IsTrue"], op: demand}

  # Conversions.
  - names:
      - System.{{,U}Int{16,32,64},{,S}Byte,Decimal,Double,Single,Boolean,Guid,Version}.Parse
      - System.{DateTime,DateTimeOffset,DateOnly,TimeOnly,TimeSpan,Guid}.Parse{,Exact}
      - System.Convert.To{{,U}Int{16,32,64},Decimal,Double,Single,Boolean,DateTime}
      - System.Guid
    effect: &narrowed {mark: safe, note: turns it into a value that holds no free text}
    guard: {mark: safe, holds: on-return, note: fails on any free text}
  - names: System.{{,U}Int{16,32,64},{,S}Byte,Decimal,Double,Single,Boolean,Guid,Version,DateTime,DateTimeOffset,DateOnly,TimeOnly,TimeSpan,Enum}.TryParse{,Exact}
    guard: {mark: safe, note: fails on any free text}
  - names:
      - System.{{,U}Int{16,32,64},{,S}Byte,Decimal,Double,Single,Boolean,Guid,Version,DateTime,DateTimeOffset,DateOnly,TimeOnly,TimeSpan,Enum}.TryParse{,Exact}<out>
      - System.Enum.Parse
      - System.Net.IPAddress.{Parse,TryParse<out>}
    effect: *narrowed
  - {names: System.Enum.IsDefined, guard: {mark: safe, arg: -1, note: fails on any free text}}
  - names:
      - "*.{GetHashCode,CompareTo,GetType,Count,LongCount,CountAsync,Sum,Average,Close,Dispose,DisposeAsync,Flush,FlushAsync,LastIndexOf}"
      - System.{Math.{Abs,Min,Max,Round,Floor,Ceiling,Clamp},Guid.NewGuid,Enum.GetName,String.Compare{,Ordinal}}
    passes: []

  # Text.
  - {names: ["System.String{,.Copy,.Intern}", System.Convert.ToString, Microsoft.Extensions.Primitives.StringValues], op: same}
  - {names: "*.{ToString,ToLower,ToUpper,ToLowerInvariant,ToUpperInvariant,ToCharArray}", op: same}
  - {names: "*.{AsSpan,AsMemory}", when: {0: [absent]}, op: same}
  - {names: "*.Trim{,Start,End}", op: trim}
  - {names: "*.{Substring,Slice,AsSpan,AsMemory}", op: substring}
  - {names: "*.Pad{Left,Right}", op: same}
  - {names: "*.Normalize", passes: [self], effect: {mark: decoded}}
  - {names: "*.Split", when: {1: [absent, System.StringSplitOptions.RemoveEmptyEntries, System.StringSplitOptions.None]}, op: split, operands: [self, 0]}
  - {names: "*.Split", op: part}
  - {names: "*.Replace", op: replace, operands: [self, 0, 1]}
  - {names: "*.ReplaceLineEndings", only: {0: ["", " ", _]}, op: changed, effect: {removes: '[\n\r]', note: takes out its line breaks}}
  - {names: System.String.Concat, op: adjoin}
  - {names: System.String.Format, only: {0: [System.Globalization.CultureInfo]}, op: format, operands: [1..]}
  - {names: System.String.Format, op: format, operands: [0..]}
  - {names: System.String.Join, op: join}
  - {names: System.String.Join, op: join, operands: [0, "[1..]"]}
  - {names: System.String.Create, only: {0: [System.Globalization.CultureInfo]}, op: last}
  - {names: "*.Append{,Line}", only: {0: [System.Globalization.CultureInfo]}, op: build, operands: [self, 1]}
  - {names: "*.AppendJoin", op: build, operands: [self, 1]}
  - {names: [System.Text.StringBuilder, System.IO.StringWriter, "*.Append{,Line}"], op: build}
  - {names: "*.{GetString,GetBytes,GetChars}", when: {0: [input]}, op: same, operands: [0]}
  - {names: "System.Text.Encoding.{UTF8,ASCII,Unicode,Default,Latin1}.{GetString,GetBytes,GetChars}", op: same, operands: [0]}

  # Tests.
  - {names: "*.{Contains,ContainsKey}", op: contains, operands: [self, 0]}
  - {names: "*.StartsWith", op: starts-with, operands: [self, 0]}
  - {names: "*.EndsWith", op: ends-with, operands: [self, 0]}
  - {names: "*.IndexOf", when: {1: [absent, System.StringComparison.Ordinal, System.StringComparison.OrdinalIgnoreCase]}, op: find, operands: [self, 0]}
  - {names: "*.IndexOfAny", when: {1: [absent]}, op: find}
  - {names: "*.IndexOf{,Any}", passes: []}
  - {names: "System.String.IsNullOr{Empty,WhiteSpace}", guard: {mark: safe, note: shows that it is empty}}
  - {names: "System.Char.Is{,Ascii}{Digit,Letter,LetterOrDigit,HexDigit}", guard: {admits: '[\w]', note: admits no punctuation or spaces}}

  # Regular expressions. A static method takes the text and then the pattern.
  - {names: &regex System.Text.RegularExpressions.Regex, op: constant, returns: *regex, sink: {regex-injection: 0}}
  - {names: "System.Text.RegularExpressions.Regex.{IsMatch,Match,Matches,Replace,Split}", when: &static {self: [absent]}, sink: {regex-injection: 1}}
  - {names: &searches "System.Text.RegularExpressions.Regex.{IsMatch,Match,Matches}", when: *static, op: search, operands: [1, 0]}
  - {names: *searches, op: search, operands: [self, 0]}
  - {names: System.Text.RegularExpressions.Regex.Replace, when: *static, op: substitute, operands: [1, 2, 0]}
  - {names: System.Text.RegularExpressions.Regex.Replace, op: substitute, operands: [self, 1, 0]}
  - {names: System.Text.RegularExpressions.Regex.Split, passes: [0]}
  - {names: System.Text.RegularExpressions.Regex.Escape, effect: {mark: safe, detail: [regex-injection], note: makes a pattern take it literally}}
  - {names: System.ComponentModel.DataAnnotations.RegularExpression.<admits>, op: match-whole}

  # Code that is loaded or compiled.
  - names:
      - System.Type.GetType
      - System.Reflection.Assembly.{Load,LoadFrom,LoadFile,UnsafeLoadFrom}
      - System.Activator.CreateInstanceFrom
    sink: {unsafe-import: 0}
    passes: []
  - {names: System.Activator.CreateInstance, when: {1: [given]}, only: {0: [null, "~."]}, sink: {unsafe-import: 1}}
  - names:
      - Microsoft.CodeAnalysis.CSharp.Scripting.CSharpScript.{EvaluateAsync,RunAsync,Create}
      - Jint.Engine.{Execute,Evaluate}
      - System.Linq.Dynamic.Core.DynamicExpressionParser.ParseLambda
    sink: {code-injection: 0}
    passes: []
  - {names: "*.CompileAssemblyFromSource", sink: {code-injection: 1}, passes: []}
  - names: ["{Scriban.Template,DotLiquid.Template}.Parse", HandlebarsDotNet.Handlebars.Compile, RazorEngine.Razor.Parse]
    sink: {template-injection: 0}
    passes: []
