# The schemas of Joi and yup, and celebrate.
version: 1
aliases:
  "{@hapi/joi,celebrate.Joi}": joi
  "joi.{AnySchema,ObjectSchema}": joi.Schema
  "yup.{AnySchema,ObjectSchema,AnyObjectSchema}": yup.Schema
calls:
  - names: ["joi.{number,boolean,bool,valid}", "joi.Schema.{valid,equal,only,isoDate,isoDuration,hex,token,alphanum,creditCard}"]
    schema: {makes: &joi joi.Schema, effect: &narrow {mark: safe, note: admits no free text}}
  # The language's parser of dates passes over much that is no date.
  - {names: joi.date, schema: {makes: *joi, effect: *narrow, converts: true}}
  - {names: joi.string, schema: {makes: *joi, effect: &string {mark: stringified, note: admits only plain strings}}}
  - {names: "joi.Schema.{guid,uuid}", schema: {effect: {admits: '[\w:(){}\[\]-]', note: &few admits only some characters}}}
  - {names: "joi.Schema.{hostname,domain,ip,base64}", schema: {effect: {admits: '[\w%+./:=-]', note: *few}}}
  - {names: "{joi,yup}.Schema.email", schema: {effect: {removes: '[\s"(),:;<>\[\\\]]', note: *few}}}
  - {names: "joi.{any,array,binary,required,optional}", schema: {makes: *joi}}
  - {names: [joi.object, joi.compile, "joi.Schema.{keys,append,concat}"], schema: {does: object, makes: *joi}}
  - {names: "joi.Schema.{items,ordered}", schema: {does: list, of: "*"}}
  - {names: [joi.alternatives, joi.Schema.try], schema: {does: union, makes: *joi, of: "*"}}
  - {names: "joi.Schema.{pattern,regex}", unless: {1.invert: [true]}, schema: {does: pattern}}
  - {names: "joi.Schema.{custom,external}", schema: {does: test}}
  - names:
      - joi.Schema.{required,optional,exist,forbidden,allow,invalid,disallow,not,default,empty,label,description,example,note,meta,tag}
      - joi.Schema.{message,messages,error,prefs,preferences,options,strict,unknown,strip,and,or,xor,oxor,nand,with,without,pattern,regex}
      - joi.Schema.{min,max,length,integer,positive,negative,greater,less,precision,port,multiple,iso,timestamp,unique,single,sparse}
      - joi.Schema.{trim,lowercase,uppercase,case,insensitive,normalize,truncate,uri,dataUri}
    schema: {}
  - {names: ["joi.{when,link,custom}", joi.Schema.<any>], schema: {does: unread, makes: *joi}}

  - {names: joi.Schema.validate, applies: &result {value: value, error: error, even_if_failed: true}}
  - {names: joi.validate, applies: {<<: *result, subject: 0, schema: 1}}
  - {names: "{joi.Schema.validateAsync,yup.Schema.validate}", applies: {throws: true, is_async: true}}
  - {names: "joi.{attempt,assert}", applies: {subject: 0, schema: 1, throws: true}}
  - {names: celebrate.celebrate, schema: {does: object}}

  - {names: "yup.{number,boolean,bool}", schema: {makes: &yup yup.Schema, effect: *narrow}}
  - {names: "yup.Schema.{oneOf,equals,uuid,datetime}", schema: {effect: *narrow}}
  - {names: yup.date, schema: {makes: *yup, effect: *narrow, converts: true}}
  - {names: yup.string, schema: {makes: *yup, effect: *string}}
  - {names: yup.mixed, schema: {makes: *yup}}
  - {names: [yup.object, "yup.Schema.{shape,concat}"], schema: {does: object, makes: *yup}}
  - {names: ["yup.{array,tuple}", yup.Schema.of], schema: {does: list, makes: *yup}}
  - {names: yup.Schema.matches, schema: {does: pattern}}
  - {names: yup.Schema.test, schema: {does: test, of: -1}}
  - {names: yup.Schema.transform, schema: {does: change}}
  - names:
      - yup.Schema.{required,notRequired,optional,defined,nullable,nonNullable,default,label,meta,typeError,strict,notOneOf,ensure}
      - yup.Schema.{min,max,length,integer,positive,negative,lessThan,moreThan,round,truncate,trim,lowercase,uppercase,url}
      - yup.Schema.{noUnknown,exact,stripUnknown,pick,omit,partial,compact,clone}
    schema: {}
  - {names: [yup.lazy, yup.Schema.<any>], schema: {does: unread, makes: *yup}}

  - {names: yup.Schema.validateSync, applies: {throws: true}}
  - {names: yup.Schema.isValidSync, applies: {}}
  - {names: yup.Schema.isValid, applies: {is_async: true}}
  - {names: yup.Schema.cast, applies: {doubted: true}}
