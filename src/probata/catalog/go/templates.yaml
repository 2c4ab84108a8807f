# html/template escapes what it prints, unless a value's type vouches for it. text/template does not.
version: 1

calls:
  - names: ["text/template.{New,ParseFiles,ParseGlob,ParseFS}", "text/template.Template.{New,Funcs,Option,Delims,Lookup,Clone,Parse{,Files,Glob,FS}}"]
    passes: []
    returns: text/template.Template
  - names: ["html/template.{New,ParseFiles,ParseGlob,ParseFS}", "html/template.Template.{New,Funcs,Option,Delims,Lookup,Clone,Parse{,Files,Glob,FS}}"]
    passes: []
    returns: html/template.Template
  - {names: "{html,text}/template.Must", op: itself}
  - {names: "{html,text}/template.Template.Parse", sink: {template-injection: 0}}
  - {names: "{html,text}/template.{,Template.}Parse{Files,Glob}", sink: {path-traversal: "*"}}
  - {names: "html/template.Template.Execute{,Template}", passes: []}
  - {names: "text/template.Template.Execute{,Template}", passes: [-1], hands: {arg: 0, method: Write}}
  - {names: "html/template.{HTML,HTMLAttr,JS,JSStr}", sink: {xss: 0}, shape: body, passes: []}
  - {names: html/template.URL, sink: {xss: 0}, shape: body, text: ^$, passes: []}
