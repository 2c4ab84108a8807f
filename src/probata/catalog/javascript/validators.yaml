# express-validator's chains, and class-validator's decorators.
version: 1
aliases:
  "express-validator/{check,filter}": express-validator
calls:
  - {names: express-validator.body, schema: {does: place, parts: [body], makes: &chain express-validator.Chain}}
  - {names: express-validator.query, schema: {does: place, parts: [query], makes: *chain}}
  - {names: express-validator.param, schema: {does: place, parts: [params], makes: *chain}}
  - {names: express-validator.cookie, schema: {does: place, parts: [cookies], makes: *chain}}
  - {names: express-validator.header, schema: {does: place, parts: [headers], makes: *chain}}
  - {names: express-validator.check, schema: {does: place, parts: &all [body, query, params, cookies, headers], makes: *chain}}
  # A validator only records a failure. A sanitizer changes the request.
  - names: express-validator.Chain.{equals,is{Int,Float,Decimal,Numeric,Boolean,Port,In,UUID,ULID,MongoId,Hexadecimal,Hash,Date,ISO8601}}
    schema: {advises: true, effect: &narrow {mark: safe, note: admits no free text}}
  - names: express-validator.Chain.is{Alpha,Alphanumeric}
    unless: {1.ignore: [given]}
    schema: {advises: true, effect: &word {admits: '[\w]', note: &few admits only some characters}}
  - {names: "express-validator.Chain.is{IP,FQDN,SemVer}", schema: {advises: true, effect: &host {admits: '[\w%+.:-]', note: *few}}}
  - names: express-validator.Chain.is{String,Email}
    schema: {advises: true, effect: &string {mark: stringified, note: admits only plain strings}}
  - {names: express-validator.Chain.matches, schema: {does: pattern, advises: true}}
  - {names: express-validator.Chain.custom, schema: {does: test, advises: true}}
  - {names: "express-validator.Chain.to{Int,Float,Boolean,Date}", schema: {effect: *narrow}}
  - {names: express-validator.Chain.escape, schema: {effect: {escapes: '[&<>"''/\\`]', spelled: entities, note: escapes it for HTML}}}
  - {names: express-validator.Chain.customSanitizer, schema: {does: change}}
  - {names: express-validator.Chain.not, schema: {makes: express-validator.Negated}}
  - {names: express-validator.Chain.if, schema: {does: unread, makes: express-validator.Conditional}}
  - {names: ["express-validator.{Chain,Negated}.<any>", "express-validator.Chain.is{Alpha,Alphanumeric}"], schema: {makes: *chain}}
  - {names: express-validator.Conditional.<any>, schema: {}}
  - {names: express-validator.validationResult, applies: {recorded: *all}, returns: express-validator.Result}
  - {names: "express-validator.Result.{isEmpty,formatWith}", op: itself}

  - names: class-validator.{Equals,Min,Max,Is{Int,Number,NumberString,Positive,Negative,Boolean,BooleanString,Date,DateString,ISO8601,Enum,In,UUID,MongoId,Port,Hexadecimal}}
    schema: {effect: *narrow}
  - {names: "class-validator.Is{Alpha,Alphanumeric}", schema: {effect: *word}}
  - {names: "class-validator.Is{IP,FQDN,SemVer}", schema: {effect: *host}}
  - {names: "class-validator.{Length,MinLength,MaxLength,Is{String,Email,Url}}", schema: {effect: *string}}
  - {names: class-validator.Matches, schema: {does: pattern}}
  - {names: class-validator.Validate, schema: {does: unread}}
  - {names: class-validator.validateOrReject, applies: {schema: 0, throws: true, is_async: true}}
  # Whether a framework enforces the decorators of a parameter's class is set elsewhere.
  - {names: builtins.<supplied>, applies: {schema: 0, doubted: true}}
