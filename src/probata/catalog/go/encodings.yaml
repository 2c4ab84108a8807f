# Data formats and escapes.
version: 1

aliases:
  "{encoding/json/v2,encoding/xml,encoding/gob,github.com/goccy/go-json,github.com/json-iterator/go}": encoding/json
  "{gopkg.in/yaml.v2,gopkg.in/yaml.v3,go.yaml.in/yaml/v3,sigs.k8s.io/yaml,github.com/BurntSushi/toml}": encoding/json
  encoding/base32: encoding/base64
  github.com/microcosm-cc/bluemonday: bluemonday

attributes:
  - {names: "encoding/base64.{,Raw}{Std,URL}Encoding", type: encoding/base64.Encoding}

calls:
  - {names: encoding/json.NewDecoder, op: same, returns: encoding/json.Decoder}
  - {names: ["encoding/json.{Decoder.Decode,Decoder.DecodeElement}"], op: same, decodes: 0}
  - {names: "encoding/json.{Unmarshal,UnmarshalRead}", op: same, decodes: 1}
  - {names: [encoding/json.NewEncoder, encoding/json.Encoder.Encode], passes: []}
  - names: encoding/json.Marshal{,Indent}
    passes: [0]
    effect: {escapes: '[\t\n\r&<>]', spelled: codes, note: writes it as data}

  - names: [encoding/hex.EncodeToString, encoding/base64.Encoding.EncodeToString]
    passes: [0]
    effect: {admits: '[\w+/=-]', note: encodes it in harmless characters}
  - {names: [encoding/hex.DecodeString, encoding/base64.Encoding.DecodeString], passes: [0], effect: {mark: decoded}}
  - {names: "net/url.{Query,Path}Unescape", op: changed, effect: {mark: decoded, detail: ["%"]}}
  - {names: html.UnescapeString, op: changed, effect: {mark: decoded, detail: ["&"]}}
  - names: [net/url.QueryEscape, net/url.Values.Encode, "{html,text}/template.URLQueryEscaper"]
    op: changed
    effect: {admits: '[\w.~+-]', spelled: percent, note: percent-encodes it}
  - names: net/url.PathEscape
    op: changed
    effect: {admits: '[\w$&+.:=@~-]', spelled: percent, note: percent-encodes it}
  - names: [html.EscapeString, "{html,text}/template.HTML{EscapeString,Escaper}", golang.org/x/net/html.EscapeString]
    op: escape-markup
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - names: "{html,text}/template.JS{EscapeString,Escaper}"
    op: changed
    effect: {escapes: '["''\\]', spelled: backslashed, note: escapes it for a script's string}
  - names: "{html,text}/template.JS{EscapeString,Escaper}"
    effect: {escapes: '[\t\n\r&<=>]', spelled: codes, note: escapes it for a script's string}
  - {names: "bluemonday.{UGCPolicy,StrictPolicy,NewPolicy}", returns: bluemonday.Policy}
  - names: bluemonday.Policy.Sanitize{,Bytes,Reader}
    op: part
    operands: [0]
    effect: {mark: purified, note: takes out the markup that can run script}
