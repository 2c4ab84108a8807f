# What each language's tree-sitter grammar calls the things that mutants are made of.
# In `filler`, $name is a new function, $previous the one before it, and $number a constant.
python:
  suffixes: [.py]
  calls: [call]
  functions: [function_definition]
  blocks: [block]
  decorators: [decorator]
  strings: [string]
  lists: [list, tuple]
  variable: identifier
  declarations: {assignment: left}
  not_variables: [attribute.attribute, keyword_argument.name, dotted_name, aliased_import]
  reflection: '\b(global|nonlocal|locals|vars|eval|exec|class)\b|=\}'
  splice: ' + str($value) + '
  filler: "def $name(n):\n    return $previous(n - 1) + $number if n > 0 else $number\n\n\n"

javascript:
  suffixes: [.js, .mjs, .cjs, .jsx, .ts, .tsx]
  calls: [call_expression]
  functions: [function_declaration, method_definition]
  blocks: [statement_block, program]
  decorators: [decorator]
  strings: [string, template_string]
  lists: [array]
  variable: identifier
  declarations: {variable_declarator: name}
  not_variables: [jsx_opening_element, jsx_closing_element, jsx_self_closing_element]
  reflection: '\b(eval|with)\s*\('
  splice: ' + $value + '
  filler: "function $name(n) {\n  return n > 0 ? $previous(n - 1) + $number : $number;\n}\n\n"

go:
  suffixes: [.go]
  calls: [call_expression]
  functions: [function_declaration, method_declaration]
  blocks: [statement_list]
  decorators: []
  strings: [interpreted_string_literal, raw_string_literal]
  lists: []
  variable: identifier
  declarations: {short_var_declaration: left}
  not_variables: [literal_element]
  splice: ' + $value + '
  filler_file: "$package\n\n$functions"
  filler: "func $name(n int) int {\n\tif n > 0 {\n\t\treturn $previous(n-1) + $number\n\t}\n\treturn $number\n}\n\n"

java:
  suffixes: [.java]
  calls: [method_invocation]
  functions: [method_declaration]
  blocks: [block]
  decorators: [annotation, marker_annotation]
  strings: [string_literal]
  lists: []
  variable: identifier
  declarations: {variable_declarator: name}
  not_variables: [field_access.field, method_invocation.name, method_reference, element_value_pair.key]
  reflection: '\bclass\s|\bnew\s[^;]*\)\s*\{'
  splice: ' + $value + '
  filler_file: "$package\n\nclass $file {\n$functions}\n"
  filler: "    static int $name(int n) {\n        return n > 0 ? $previous(n - 1) + $number : $number;\n    }\n\n"

php:
  suffixes: [.php]
  calls: [function_call_expression, member_call_expression, scoped_call_expression]
  functions: [function_definition, method_declaration]
  blocks: [compound_statement, program]
  decorators: [attribute_list]
  strings: [string, encapsed_string]
  lists: [array_creation_expression]
  variable: variable_name
  declarations: {assignment_expression: left}
  not_variables: [scoped_property_access_expression, property_element]
  reflection: '\b(global|compact|extract|get_defined_vars|eval|include|require)(_once)?\b|\$\$|\$\{|\$_|\$GLOBALS'
  splice: ' . $value . '
  filler_file: "<?php\n\n$functions"
  filler: "function $name($$n)\n{\n    return $$n > 0 ? $previous($$n - 1) + $number : $number;\n}\n\n"
