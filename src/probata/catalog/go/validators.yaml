# go-playground's validator, which checks a struct by the `validate` tags of its fields.
version: 1

aliases:
  "{github.com/go-playground/validator{,/v10},gopkg.in/go-playground/validator.v9}": validator

calls:
  - {names: validator.New, passes: [], returns: validator.Validate}
  - names: [validator.Validate.Struct, echo.Context.Validate]
    validates: &tags {method: <rules>, data: 0, vocabulary: validator.tag, separator: ",", waivers: [dive, structonly, skip_unless], holds: if-false}
  - {names: validator.Validate.StructCtx, validates: {<<: *tags, data: 1}}

  - names: validator.tag.{number,numeric,boolean,hexadecimal,uuid{,3,4,5}{,_rfc4122},ulid,md5,sha256,mongodb,latitude,longitude,iso3166_1_alpha{2,3},iso4217}
    guard: {mark: safe, note: fails on any free text}
  - {names: validator.tag.oneof, guard: {mark: safe, note: admits only the values that are listed}}
  - {names: "validator.tag.alpha{,num}{,unicode}", guard: {admits: '[\w]', note: admits no punctuation or spaces}}
  - {names: "validator.tag.{ip,ipv4,ipv6,mac,hostname,hostname_rfc1123,fqdn}", guard: {admits: '[\w.:-]', note: admits only an address}}
  - {names: "validator.tag.{url,http_url,uri,email,json,filepath,dirpath}", guard: {mark: weak, note: checks only that it is well formed}}
  # These leave its characters free.
  - names:
      - validator.tag.{required,excluded}{,_if,_unless,_with,_without,_with_all,_without_all}
      - validator.tag.{omitempty,omitnil,omitzero,dive,structonly,skip_unless,-,len,min,max,gt,gte,lt,lte,ne,eqfield,nefield,unique}
      - validator.tag.{ascii,printascii,lowercase,uppercase,contains,containsany}
    passes: []
