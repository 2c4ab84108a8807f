# Jinja. It escapes nothing unless it is told to, so `PlainEnvironment` and `PlainTemplate` stand for those
# that are seen to be made without `autoescape`.
version: 1

aliases:
  jinja2.environment: jinja2
  jinja2.sandbox.ImmutableSandboxedEnvironment: jinja2.sandbox.SandboxedEnvironment
  jinja2.nativetypes.NativeEnvironment: jinja2.Environment

types:
  - {names: [jinja2.PlainEnvironment, jinja2.sandbox.SandboxedEnvironment, flask.Environment], extends: jinja2.Environment}

attributes:
  - {names: flask.Flask.jinja_env, type: flask.Environment}
  - {names: "{fastapi,starlette}.templating.Jinja2Templates.env", type: jinja2.Environment}

calls:
  - {names: [jinja2.Environment, jinja2.sandbox.SandboxedEnvironment], passes: []}
  - {names: jinja2.Environment, only: {autoescape: [false, absent]}, returns: jinja2.PlainEnvironment}
  - {names: jinja2.PlainEnvironment.autoescape=, unless: {0: [false]}, becomes: jinja2.Environment}
  - {names: flask.Environment.autoescape=, only: {0: [false]}, flag: autoescape-off, unescapes: flask}

  - names: [jinja2.Template, "jinja2.{Environment,PlainEnvironment}.{from_string,compile_expression}"]
    sink: {template-injection: 0|source}
    passes: []
    returns: jinja2.Template
  - names: "*.from_string"
    imports: jinja2
    sink: {template-injection: 0|source}
    passes: []
  - names: jinja2.sandbox.SandboxedEnvironment.{from_string,compile_expression}
    unless: {0|source: [given]}
    because: the sandbox keeps a template from reaching Python's internals
    sink: {template-injection: 0|source}
  - names: jinja2.sandbox.SandboxedEnvironment.{from_string,compile_expression}
    passes: []
    returns: jinja2.Template
  - {names: jinja2.DictLoader, sink: {template-injection: 0|mapping}, passes: []}

  - {names: "jinja2.Environment.{get,select}_template", op: last, returns: jinja2.Template}
  - {names: "*.get_template", op: last, returns: jinja2.Template}
  - {names: "jinja2.PlainEnvironment.{get,select}_template", op: last, returns: jinja2.PlainTemplate}
  - names: [jinja2.Template, jinja2.PlainEnvironment.from_string]
    only: {autoescape: [false, absent]}
    unless: {0|source: ['~\|\s*(e|escape|forceescape|tojson)\b|autoescape\s+[Tt]rue']}
    returns: jinja2.PlainTemplate
  - names: jinja2.Template.{render,render_async,generate,stream}
    render: &render {dialect: jinja, name: self, context: [0, "**"]}
    passes: []
  - names: jinja2.PlainTemplate.{render,render_async,generate,stream}
    render: {<<: *render, escapes: "(?!)"}
    passes: ["*"]
