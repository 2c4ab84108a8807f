# Rocket.
version: 1

aliases:
  # `#[macro_use]` brings these in with no import.
  "{get,post,put,patch,delete,head,options}!": rocket.get!
  "rocket.{post,put,patch,delete,head,options}!": rocket.get!
  "{rocket.form.{Form,Strict,Lenient},rocket.request.{Form,LenientForm},rocket_contrib.json.Json,rocket.serde.msgpack.MsgPack}": rocket.serde.json.Json
  rocket.request.Request: rocket.Request
  rocket.data.Data: rocket.Data
  "rocket.{request,outcome,data}.Outcome": rocket.Outcome
  rocket.response.NamedFile: rocket.fs.NamedFile
  rocket.response.content.Html: rocket.response.content.RawHtml
  rocket.http.Cookies: rocket.http.CookieJar

types:
  - {names: rocket.serde.json.Json, wraps: true, source: remote}
  - {names: [rocket.State, rocket.Outcome, rocket.data.Capped], wraps: true}
  - {names: [rocket.Data, rocket.fs.TempFile, rocket.http.uri.Host], source: remote}
  - {names: rocket.http.uri.Origin, extends: http.Uri}

entries:
  - id: rocket
    rest: remote
    validated: true
    chained: true
    extractors: [from_request, from_data]
    parsers: [from_param, from_segments, <parse>, deserialize]
    named: '<(\w+)(?:\.\.)?>'
    screens:
      std.path.PathBuf:
        - {mark: excludes, detail: [..], note: takes out every `..`}
        - {mark: not-starts, detail: [/], note: takes off any leading slash}

calls:
  - {names: rocket.get!, route: {entry: rocket, path: 0}}
  - {names: rocket.route!, route: {entry: rocket, path: 0|uri}}
  - {names: [rocket.serde.json.Json, rocket.Outcome.Success], op: itself}
  - {names: "rocket.Outcome.{Error,Failure,Forward}", op: nothing}
  - {names: "rocket.Request.{headers,query_value,param,segments,host}", source: remote}
  - {names: rocket.Request.uri, passes: [], returns: http.Uri}
  - {names: rocket.Request.cookies, passes: [], returns: rocket.http.CookieJar}
  - {names: "rocket.Request.{guard,rocket,local_cache,client_ip,remote}", passes: []}
  - {names: "rocket.http.CookieJar.{get,get_pending}", source: remote}
  - {names: "rocket.http.CookieJar.{get_private,add,add_private,remove,remove_private}", passes: []}
  - {names: "*.get_one", op: get}

  - {names: rocket.fs.TempFile.name, op: part, effect: {removes: '[/\\.]', note: keeps only a plain file name}}
  - {names: "rocket.fs.TempFile.{path,len}", passes: []}
  - {names: ["rocket.fs.TempFile.raw_name", "*.dangerous_unsafe_unsanitized_raw"], op: same}
  - {names: [rocket.fs.NamedFile.open, "*.{persist_to,copy_to,move_copy_to,into_file}"], when: {0: [given]}, sink: {path-traversal: 0}, passes: []}
  - {names: rocket.response.content.RawHtml, sink: {xss: 0}, shape: body, passes: []}
  - {names: "rocket.response.Redirect.{to,temporary,permanent,found,moved}", sink: {open-redirect: 0}, passes: []}
  # It encodes each value into a path of the application's own.
  - {names: "{,rocket.}uri!", passes: []}
