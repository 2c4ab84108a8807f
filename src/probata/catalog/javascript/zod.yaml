# Zod's schemas, versions 3 and 4.
version: 1
aliases:
  "{zod.z,zod/v3,zod/v4,zod/v3.z,zod/v4.z,@hono/zod-openapi.z,nestjs-zod/z.z}": zod
  "zod.{ZodSchema,ZodType,ZodTypeAny,ZodObject,AnyZodObject}": zod.Schema
calls:
  - names:
      - zod.{number,int,int32,uint32,int64,float32,float64,bigint,boolean,date,nan,null,undefined,void,never}
      - zod.{enum,nativeEnum,literal,stringbool,guid,uuid,uuidv4,uuidv6,uuidv7,ulid,cuid2,hex}
      - zod.{iso.{date,time,datetime,duration},Schema.{uuid,guid,ulid,cuid2,date,time,datetime,duration,keyof}}
    schema: {makes: &zod zod.Schema, effect: &narrow {mark: safe, note: admits no free text}}
  - {names: "zod.coerce.{number,bigint,boolean,date}", schema: {makes: *zod, effect: *narrow, converts: true}}
  - {names: "zod.{string,url,httpUrl,cuid,emoji}", schema: {makes: *zod, effect: &string {mark: stringified, note: admits only plain strings}}}
  - {names: zod.coerce.string, schema: {makes: *zod, effect: *string, converts: true}}
  - {names: "zod.{,Schema.}email", schema: {makes: *zod, effect: {admits: '[\w''+.@-]', note: &few admits only some characters}}}
  - {names: "zod.{,Schema.}{ip,ipv4,ipv6,hostname}", schema: {makes: *zod, effect: {admits: '[\w%.:-]', note: *few}}}
  - {names: "zod.{,Schema.}{base64,base64url,nanoid,jwt,e164,cidr,cidrv4,cidrv6}", schema: {makes: *zod, effect: {admits: '[\w+./:=-]', note: *few}}}
  - {names: "zod.{any,unknown,record,map,instanceof,file,json}", schema: {makes: *zod}}
  - names: zod.{object,strictObject}
    schema: {does: object, makes: *zod, converts: true, effect: &listed {mark: safe, note: lets through only the fields that it lists}}
  - {names: "zod.Schema.{strict,strip}", schema: {does: object, of: null, converts: true, effect: *listed}}
  - {names: [zod.looseObject, "zod.Schema.{extend,safeExtend,merge,and}"], schema: {does: object, makes: *zod}}
  - {names: zod.intersection, schema: {does: object, base: 0, of: 1}}
  - {names: "zod.Schema.{passthrough,loose,catchall,nonstrict}", schema: {does: open}}
  - {names: "zod.{array,set,tuple}", schema: {does: list, makes: *zod, of: "*"}}
  - {names: zod.Schema.array, schema: {does: list}}
  - {names: "zod.{union,xor,optional,nullable,nullish}", schema: {does: union, makes: *zod}}
  - {names: zod.discriminatedUnion, schema: {does: union, makes: *zod, of: 1}}
  - {names: zod.Schema.or, schema: {does: union, of: [self, 0]}}
  - {names: zod.Schema.pipe, schema: {does: pipe}}
  - {names: "zod.{preprocess,pipe}", schema: {does: pipe, makes: *zod, of: 1}}
  - {names: zod.Schema.regex, schema: {does: pattern}}
  - {names: ["zod.Schema.{refine,superRefine,check}", zod.custom], schema: {does: test, makes: *zod}}
  - {names: "zod.Schema.{transform,overwrite}", schema: {does: change}}
  - {names: "zod.Schema.{catch,trim}", schema: {converts: true}}
  - names:
      - zod.Schema.{optional,nullable,nullish,nonoptional,default,prefault,describe,meta,openapi,brand,readonly,unwrap}
      - zod.Schema.{min,max,length,size,nonempty,gt,gte,lt,lte,int,positive,nonnegative,negative,nonpositive,multipleOf,step,finite,safe}
      - zod.Schema.{url,cuid,emoji,includes,endsWith,lowercase,uppercase,toLowerCase,toUpperCase,normalize}
      - zod.Schema.{partial,deepPartial,required,pick,omit,extract,exclude}
    schema: {}
  - {names: ["zod.{lazy,templateLiteral,codec}", zod.Schema.<any>], schema: {does: unread, makes: *zod}}

  - {names: zod.Schema.parse, applies: {throws: true}}
  - {names: zod.Schema.parseAsync, applies: {throws: true, is_async: true}}
  - {names: "zod.Schema.{safeParse,safeParseAsync,spa}", applies: &result {value: data, success: success, error: error}}
  - {names: zod.parse, applies: {schema: 0, subject: 1, throws: true}}
  - {names: zod.safeParse, applies: {<<: *result, schema: 0, subject: 1}}

  # Middleware.
  - {names: "zod-express-middleware.{validate,process}Request", schema: {does: object}}
  - {names: "zod-express-middleware.{validate,process}RequestBody", schema: {does: place, base: 0, of: null, parts: [body]}}
  - {names: "zod-express-middleware.{validate,process}RequestQuery", schema: {does: place, base: 0, of: null, parts: [query]}}
  - {names: "zod-express-middleware.{validate,process}RequestParams", schema: {does: place, base: 0, of: null, parts: [params]}}
