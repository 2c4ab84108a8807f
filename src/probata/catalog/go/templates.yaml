# html/template escapes what it prints, unless a value's type vouches for it. text/template does not.
version: 1

types:
  # One whose text is written in the code, and calls no function.
  - {names: text/template.Plain, extends: text/template.Template}

calls:
  - names: ["text/template.{New,ParseFiles,ParseGlob,ParseFS}", "text/template.Template.{New,Funcs,Option,Delims,Lookup,Clone,Parse{,Files,Glob,FS}}"]
    passes: []
    returns: text/template.Template
  - names: ["html/template.{New,ParseFiles,ParseGlob,ParseFS}", "html/template.Template.{New,Funcs,Option,Delims,Lookup,Clone,Parse{,Files,Glob,FS}}"]
    passes: []
    returns: html/template.Template
  - {names: text/template.Template.Parse, only: {0: ['~(?s)^(?!.*\{\{[^}]*(\bhtml\b|\|))']}, returns: text/template.Plain}
  - {names: "{html,text}/template.Must", op: itself}
  - {names: "{html,text}/template.Template.Parse", sink: {template-injection: 0}}
  - {names: "{html,text}/template.{,Template.}Parse{Files,Glob}", sink: {path-traversal: "*"}}
  - {names: "html/template.Template.Execute{,Template}", passes: []}
  - {names: "text/template.Plain.Execute{,Template}", passes: [-1], hands: &writer {arg: 0, method: Write}}
  - names: text/template.Template.Execute{,Template}
    passes: [-1]
    effect: {mark: conditional, detail: [xss], note: runs a template that may escape it or leave it out}
    hands: *writer
  - {names: "html/template.{HTML,HTMLAttr,JS,JSStr}", sink: {xss: 0}, shape: body, passes: []}
  - {names: html/template.URL, sink: {xss: 0}, shape: body, text: ^$, passes: []}
