# Laravel's validation: its rules, validators and form requests.
version: 1

aliases:
  "{Illuminate.Support.Facades,builtins}.Validator": Illuminate.Validation.Factory
  Illuminate.Contracts.Validation.Factory: Illuminate.Validation.Factory

types:
  - names: Illuminate.Foundation.Http.FormRequest
    extends: Illuminate.Http.Request
    validated_by:
      # `get()` and `query()` read the query string first. The validator reads the body first, so they may differ.
      <<: &laravel
        vocabulary: Illuminate.Validation.rule
        sources:
          - Illuminate.Http.Request.{all,input,post,json,only,except,string,str,array,collect,safe,validate,validateWithBag,validated}
          - Illuminate.Foundation.Validation.ValidatesRequests.validate
          - builtins.request
        waivers: [exclude, exclude_if, exclude_unless, exclude_with, exclude_without]
      method: rules

calls:
  - {names: Illuminate.Http.Request.validate, validates: {<<: *laravel, rules: 0}}
  - {names: Illuminate.Http.Request.validateWithBag, validates: {<<: *laravel, rules: 1}}
  - {names: Illuminate.Foundation.Validation.ValidatesRequests.validate, source: remote, key: 99, validates: {<<: *laravel, rules: 1}}
  - {names: Illuminate.Validation.Factory.validate, op: itself, operands: [0], validates: {<<: *laravel, data: 0, rules: 1}}
  - names: [Illuminate.Validation.Factory.make, builtins.validator]
    op: record
    operands: [0]
    returns: Illuminate.Validation.Validator
    validates: {<<: *laravel, data: 0, rules: 1, holds: later}
  - {names: "Illuminate.Validation.Validator.{validate,validateWithBag,validated,safe}", op: itself, operands: [self.0], validates: {}}
  - {names: Illuminate.Validation.Validator.passes, validates: {holds: if-true}}
  - {names: Illuminate.Validation.Validator.fails, validates: {holds: if-false}}
  - {names: "Illuminate.Validation.Validator.{errors,messages,failed,getMessageBag}", passes: []}
  - {names: [Illuminate.Http.Request.safe, Illuminate.Validation.Validator.safe], only: {0: [absent]}, returns: Illuminate.Support.ValidatedInput}
  - {names: "Illuminate.Support.ValidatedInput.{all,only,except,toArray}", op: itself}
  - {names: "Illuminate.Support.ValidatedInput.{input,string}", op: get}

  - names: Illuminate.Validation.rule.{integer,int,numeric,decimal,digits,digits_between,multiple_of,boolean,bool,accepted,declined,uuid,ulid,timezone,date_format}
    guard: {mark: safe, note: fails on any free text}
  - names: [Illuminate.Validation.rule.in, "Illuminate.Validation.Rules.{In,Enum}.()"]
    guard: {mark: safe, note: admits only the values that are listed}
  - {names: "Illuminate.Validation.rule.alpha{,_num,_dash}", guard: {admits: '[\w-]', note: keeps only letters and digits and hyphens}}
  - {names: "Illuminate.Validation.rule.{ip,ipv4,ipv6,mac_address}", guard: {admits: '[\w.:-]', note: admits only an address}}
  - {names: Illuminate.Validation.rule.regex, op: search, operands: [1, 0]}
  - {names: "Illuminate.Validation.rule.{url,active_url,email,json}", guard: {mark: weak, note: checks only that it is well formed}}
  # These leave its characters free.
  - names:
      - Illuminate.Validation.rule.{required,present,prohibited,missing}{,_if,_unless,_with,_without,_with_all,_without_all}
      - Illuminate.Validation.rule.{bail,nullable,sometimes,filled,string,array,list,ascii,lowercase,uppercase,min,max,size,between,gt,gte,lt,lte}
      - Illuminate.Validation.rule.{confirmed,same,different,distinct,unique,not_in,current_password,file,image,mimetypes,dimensions}
      - Illuminate.Validation.rule.exclude{,_if,_unless,_with,_without}
      - Illuminate.Validation.Rules.Unique.()
    passes: []

  - {names: [Illuminate.Validation.Rule.in, Illuminate.Validation.Rules.In], passes: [], returns: Illuminate.Validation.Rules.Computed}
  - {names: [Illuminate.Validation.Rule.in, Illuminate.Validation.Rules.In], unless: {0: [input]}, returns: Illuminate.Validation.Rules.In}
  - {names: Illuminate.Validation.Rule.enum, passes: [], returns: Illuminate.Validation.Rules.Enum}
  - names: ["Illuminate.Validation.Rule.{unique,notIn,requiredIf,prohibitedIf,dimensions}", Illuminate.Validation.Rules.Unique.<any>]
    passes: []
    returns: Illuminate.Validation.Rules.Unique
