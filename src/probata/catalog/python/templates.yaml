# Mako and Chameleon. A template in either can hold any Python.
version: 1

aliases:
  chameleon.zpt.template: chameleon

calls:
  # Mako escapes only with a filter. What a template file does is not seen, so it is taken to have one.
  - names: mako.template.Template
    sink: {template-injection: 0|text, path-traversal: 1|filename}
    passes: []
  - names: mako.template.Template
    only: {0|text: ['~\$\{[^}|]*\}'], default_filters: [absent]}
    unless: {0|text: [~expression_filter]}
    returns: mako.template.PlainTemplate
  - {names: mako.lookup.TemplateLookup.put_string, sink: {template-injection: 1|text}, passes: []}
  - {names: mako.lookup.TemplateLookup.get_template, passes: [], returns: mako.template.Template}
  - {names: "mako.template.Template.{render,render_unicode}", passes: []}
  - {names: "mako.template.PlainTemplate.{render,render_unicode}", passes: ["*"]}

  # Chameleon escapes by default.
  - {names: "chameleon.{PageTemplate,PageTextTemplate}", sink: {template-injection: 0|body}, passes: []}
  - {names: "chameleon.{PageTemplate,PageTemplateFile}.{(),render}", passes: []}
