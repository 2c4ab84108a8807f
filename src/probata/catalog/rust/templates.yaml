# Tera, MiniJinja, Askama, Handlebars and Maud.
version: 1

aliases:
  "{rinja,askama_axum,askama_actix}": askama
  rocket_contrib.templates: rocket_dyn_templates

calls:
  - {names: "tera.Tera.{new,default,parse}", passes: [], returns: tera.Tera}
  - {names: tera.Context.new, op: mapping}
  - {names: "tera.Context.from_{serialize,value}", op: itself}
  - {names: tera.Tera.render, render: {dialect: jinja, name: 0, context: [1], escapes: '\.(html?|xml)$'}, passes: []}
  - {names: "tera.Tera.{one_off,render_str}", sink: {template-injection: 0}, passes: []}
  - {names: "{tera.Tera.add_raw_template,minijinja.Environment.add_template{,_owned},handlebars.Handlebars.register_template_string}", sink: {template-injection: 1}, passes: []}
  - {names: rocket_dyn_templates.Template.render, render: {dialect: rocket, name: 0, context: [1]}, passes: []}

  - {names: minijinja.Environment.new, passes: [], returns: minijinja.Environment}
  - {names: "minijinja.Environment.{render_str,template_from_str,compile_expression}", sink: {template-injection: 0}, passes: []}
  - {names: minijinja.Environment.get_template, op: same, operands: [0], returns: minijinja.Template}
  - {names: minijinja.Template.render, render: {dialect: jinja, name: self, context: [0], escapes: '\.(html?|xml)(\.j2|\.jinja2?)?$'}, passes: []}
  - {names: "minijinja.{,value.}Value.from_safe_string", sink: {xss: 0}, shape: body, passes: []}

  # The attribute of a struct that derives Askama's `Template`, which is given the struct's fields.
  - {names: template!, when: {path: [given], escape: [absent]}, render: {dialect: jinja, name: path, context: [context]}, passes: []}
  - {names: template!, when: {source: [given], ext: [html]}, render: {dialect: jinja, name: source, is_text: true, context: [context]}, passes: []}
  - {names: template!, when: {path: ['~\.html?$'], escape: [none]}, render: {dialect: jinja, name: path, context: [context], escapes: ^$}, passes: []}

  - {names: handlebars.Handlebars.new, passes: [], returns: handlebars.Handlebars}
  - {names: handlebars.Handlebars.render, render: {dialect: node, name: 0, context: [1]}, passes: []}
  - {names: handlebars.Handlebars.render_template, sink: {template-injection: 0}, passes: []}

  - {names: maud.PreEscaped, sink: {xss: 0}, shape: body, passes: []}
  - {names: "{,maud.}html!", passes: []}
