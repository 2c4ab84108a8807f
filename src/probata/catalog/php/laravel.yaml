# Laravel. A facade has the rows of the class that it stands for. The front end follows `view()` into Blade.
version: 1

aliases:
  "{Illuminate.Support.Facades,builtins}.DB": Illuminate.Database.Connection
  "{Illuminate.Support.Facades,builtins}.Route": Illuminate.Routing.Router
  "{Illuminate.Support.Facades,builtins}.Redirect": Illuminate.Routing.Redirector
  "{Illuminate.Support.Facades,builtins}.Request": Illuminate.Http.Request
  "{Illuminate.Support.Facades,builtins}.Response": Illuminate.Routing.ResponseFactory
  "{Illuminate.Support.Facades,builtins}.File": Illuminate.Filesystem.Filesystem
  "{Illuminate.Support.Facades,builtins}.Crypt": Illuminate.Encryption.Encrypter
  Illuminate.Contracts.Encryption.Encrypter: Illuminate.Encryption.Encrypter
  "{Illuminate.Support.Facades,builtins}.Cache": Illuminate.Cache.Repository
  Illuminate.Http.UploadedFile: Symfony.Component.HttpFoundation.File.UploadedFile
  Illuminate.Support.Facades.Http: Illuminate.Http.Client.PendingRequest

types:
  - {names: Illuminate.Http.Request, extends: Symfony.Component.HttpFoundation.Request}

parameters:
  - {names: request, imports: Illuminate, type: Illuminate.Http.Request}

entries:
  - {id: laravel, rest: remote, validated: true, responds: xss}

calls:
  - {names: "Illuminate.Routing.Router.{get,post,put,patch,delete,options,any}", route: {entry: laravel, path: 0|uri, handler: 1|action}}
  - {names: Illuminate.Routing.Router.match, route: {entry: laravel, path: 1|uri, handler: 2|action}}
  - {names: "Illuminate.Routing.Router.{middleware,withoutMiddleware,prefix,name,as,domain,namespace,controller}", passes: [], returns: Illuminate.Routing.Router}

  - {names: builtins.request, only: {0: [absent]}, passes: [], returns: Illuminate.Http.Request}
  - {names: builtins.request, when: {0: [given]}, source: remote}
  - names: Illuminate.Http.Request.{input,get,post,query,json,string,str,collect,array,cookie,header,route,segment,segments,bearerToken,userAgent,validated,old}
    source: remote
  # Their arguments choose among the fields, and name no one of them.
  - {names: "Illuminate.Http.Request.{all,only,except,safe,validate,validateWithBag}", source: remote, key: 99}
  - {names: "Illuminate.Http.Request.{path,url,fullUrl}", source: remote, url_start: true}
  - names: ["Illuminate.Http.Request.{url,fullUrl}", Symfony.Component.HttpFoundation.Request.getUri]
    effect: {mark: harmless-scheme, note: starts with the site's own scheme}
  - {names: "Illuminate.Http.Request.{integer,float,boolean,date,enum,has,filled,user,session,ip,method}", passes: []}
  - {names: Illuminate.Http.Request.file, passes: [], returns: Symfony.Component.HttpFoundation.File.UploadedFile}
  # An upload is also a field of the request, and the server chooses where it is kept.
  - {names: "*.{getRealPath,hashName,guessExtension}", passes: []}
  - {names: "*.{getPathname,store,storePublicly,getMimeType}", imports: Illuminate, passes: []}
  - {names: "{builtins.SplFileInfo,Symfony.Component.HttpFoundation.File.File}.{getRealPath,getPathname}", passes: [self]}

  - names: Illuminate.Database.Connection.{select,selectOne,scalar,cursor,insert,update,delete,statement,affectingStatement,unprepared,raw}
    sink: {sql-injection: 0|query|value}
    passes: []
  - {names: Illuminate.Database.Connection.connection, passes: [], returns: Illuminate.Database.Connection}
  - {names: Illuminate.Database.Query.Expression, sink: {sql-injection: 0}, passes: []}
  - names: "*.{select,where,orWhere,having,orHaving,orderBy,groupBy,from}Raw"
    sink: {sql-injection: 0|sql|expression}
    passes: []
  # The builder binds its values, and a row is not made of the key that found it.
  - {names: "*.{where,orWhere,whereIn,whereNotIn,whereLike,whereBetween,orderBy,find,findOrFail,firstWhere,paginate,skip,take,limit,offset}", passes: []}
  - {names: "*.{fill,forceFill,create,firstOrCreate,firstOrNew,updateOrCreate}", passes: []}
  - {names: "builtins.{url,secure_url,asset}", passes: [0]}
  - {names: "builtins.{trans,trans_choice}", passes: [1..]}

  - {names: builtins.redirect, only: {0: [absent]}, passes: [], returns: Illuminate.Routing.Redirector}
  - {names: [builtins.redirect, "Illuminate.Routing.Redirector.{to,away,secure,guest}"], sink: {open-redirect: 0|to|path}, passes: []}
  - {names: ["Illuminate.Routing.Redirector.{route,action,back,intended}", "builtins.{back,to_route,route,action,view,config,session}"], passes: []}
  - {names: "*.{withInput,withErrors,appends,withPath,response,download}", passes: []}
  - {names: builtins.response, only: {0: [absent]}, passes: [], returns: Illuminate.Routing.ResponseFactory}
  - {names: &responses [builtins.response, Illuminate.Routing.ResponseFactory.make, Illuminate.Http.Response], passes: []}
  - names: *responses
    unless: {2.Content-Type: [&data '~(?i)^(?![^;]*(html|svg|xsl|\bxml\b|mixed-replace|unknown))[\w-]+/\w']}
    because: the response's content type is not HTML
    sink: {xss: 0|content}
    shape: body
  - names: "*.header"
    only: {0: ["~(?i)^content-type$"], 1: [*data]}
    then: {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: "Illuminate.Routing.ResponseFactory.{json,view,noContent,stream,streamDownload}", passes: []}
  - {names: "Illuminate.Routing.ResponseFactory.{download,file}", sink: {path-traversal: 0|file}, passes: []}
  - {names: builtins.abort, exits: true}
  - {names: "builtins.{abort,throw}_unless", op: demand}
  - {names: "builtins.{abort,throw}_if", op: forbid}
  - {names: builtins.e, only: &twice {1|doubleEncode: [absent, true]}, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: builtins.e, unless: *twice, effect: {escapes: '[<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: builtins.e, op: escape-markup}
  - {names: Illuminate.Support.HtmlString, sink: {xss: 0}, shape: body, passes: []}
  - {names: Illuminate.Support.Js.from, passes: []}
  - {names: "Illuminate.Support.Facades.Blade.{render,compileString}", sink: {template-injection: 0}, passes: []}
  - names: [builtins.decrypt, Illuminate.Encryption.Encrypter.decrypt]
    unless: {1|unserialize: [false]}
    sink: {unsafe-deserialization: 0}
    only_remote: true
    given: the attacker must know the application's key, or be able to have a text of their own encrypted
  - names: [builtins.decrypt, "Illuminate.Encryption.Encrypter.decrypt{,String}"]
    passes: [0]
    effect: {mark: conditional, note: accepts only what the key's holder wrote}
  # What a cache holds is not made of its key, and a disk refuses a path that leaves it.
  - {names: builtins.cache, passes: [], returns: Illuminate.Cache.Repository}
  - {names: ["Illuminate.Cache.Repository.{get,pull,has,many}", "Illuminate.Support.Facades.Storage.{get,exists,size,mimeType,readStream,download,response}"], passes: []}
  - {names: Illuminate.Support.Facades.Storage.putFileAs, sink: {unrestricted-upload: 2|name}, input: getClientOriginal, passes: []}
  - {names: builtins.env, source: local}
  - {names: "Illuminate.Support.Str.is{Uuid,Ulid}", guard: {mark: safe, note: fails on any free text}}
  - {names: "Illuminate.Http.Request.{string,str}", returns: Illuminate.Support.Stringable}
  - {names: "Illuminate.Support.Stringable.{toString,value}", op: same}
  - {names: "Illuminate.Support.Stringable.to{Integer,Float,Boolean}", passes: [self], effect: {mark: safe, note: turns it into a value that holds no free text}}
  - {names: "*.getPdo", passes: [], returns: builtins.PDO}
  - {names: Illuminate.Database.Connection.getPdo, returns: builtins.PDO}
  - {names: Illuminate.Support.Str.slug, passes: [0], effect: {admits: '[\w-]', note: keeps only letters and digits and hyphens}}

  - {names: "Illuminate.Filesystem.Filesystem.{get,put,append,delete,deleteDirectory,files,lines}", sink: {path-traversal: 0|path}, passes: []}
  - {names: "Illuminate.Filesystem.Filesystem.{getRequire,requireOnce}", sink: {file-inclusion: 0|path}, passes: []}
  - {names: "Illuminate.Http.Client.PendingRequest.{get,post,put,patch,delete,head}", sink: {ssrf: 0|url}, source: reply}
  - names: Illuminate.Http.Client.PendingRequest.{withHeaders,withToken,withBasicAuth,withOptions,withoutVerifying,timeout,retry,acceptJson,asForm,asJson}
    passes: []
    returns: Illuminate.Http.Client.PendingRequest
  - {names: Illuminate.Http.Client.PendingRequest.withoutVerifying, flag: unverified-tls}
  - {names: Illuminate.Http.Client.PendingRequest.withOptions, only: {0.verify: [false]}, flag: unverified-tls}
