# The words by which mutants are placed, as regular expressions that ignore case.
# They are common English and common library names, and are written apart from Probata's catalog.

# A path that holds no code of the running application.
foreign_path: >-
  (^|/)(\.[^/]*|tests?(_\w+)?|__tests__|specs?|e2e|cypress|vendor|node_modules|dist|build|static|public|assets
  |migrations|docs?|examples?|scripts)/|(^|/)(test_|conftest|migrations\.)|[._-](test|spec|min|d|config)\.\w+$

# In the branch of an `if`: the request is turned away.
refusal: '\b40[13]\b|_40[13]_|forbidden|unauthori[sz]ed|unauthenticated|(permission|access).?(denied|error)'

# In its condition: the branch reports another call's failure, and checks nothing itself.
failure: '\berr(or)?\b'

# A call that stops the request, in place of `return` or `throw`.
abort: '^(abort|exit|die|deny\w*)$'

# A call, on its own as a statement, that throws unless the caller is allowed.
assertion: >-
  ^_?((check|require|ensure|assert|verify)\w*(permission|login|admin|auth|access|owner|role)\w*
  |authori[sz]e|deny_?access\w*|can_[a-z_]+)$

# A decorator, a wrapper or a middleware that lets only some callers through.
middleware: >-
  ^(\w*(login|auth|admin|staff|permission|role|token|user)\w*_?(required|only)
  |(requires?|ensure|check|verify|validate|with|is|must)_?\w*(login|logged|auth|admin|permission|role)\w*
  |\w*auth(enticate|entication|orize|orization)?(middleware|guard|handler)?
  |(pre|post)authorize|secured|rolesallowed|useguards|isgranted|user_passes_test)$

# A call that takes middleware: as its first argument, or after the route's path.
mounting: '^(use|middleware|with)$'
routing: '^(get|post|put|patch|delete|all|use|route|group|handle|handlefunc)$'

# Somewhere in a chain of wrappers: what they wrap serves requests.
handler: 'handler|middleware|mux|router|view'

# Text that is SQL, or a part of a query that compares with a placeholder.
sql: '\b(select\b.*\bfrom|insert\s+into|update\b.*\bset|delete\s+from)\b|(=|\blike)\s*(\?|\$\d)(\s|$|[)"`''])'

# The name of a value that is hardly text, so that splicing it would hardly be a flaw.
not_text: >-
  (^|[._>$])(is|has)|(ids?|count|limit|offset|size|number|time|date|at|now|days?|interval|timestamp|hash|active
  |enabled|disabled|true|false|nil|null|none|version|status)$

# MyBatis Generator writes every statement for every table, and most are never called.
generated_mapper: 'Example_Where_Clause|@mbg\.?generated'

# Escapes, by the weakness that each prevents. The first that fits a call's name holds.
escapes:
  22: '^(secure_filename|sanitize_?(file_?name|path))$'
  78: '^(escapeshell(arg|cmd)|shell_?(escape|quote))$'
  89: '^(quote_?(identifier|literal)|\w*real_escape_string|escape_?(id|sql))$'
  90: '^(ldap_escape|escape_?filter(_chars)?)$'
  79: '^(e|escape|(html|xml)_?escape(_?string)?|escape_?(html4?|xml|string)|htmlspecialchars|htmlentities|sanitize(_?html)?)$'

# A module whose `escape` is for regular expressions or selectors, and not for markup.
not_markup: '\b(re|regexp?|css|querystring|glob)\.'
