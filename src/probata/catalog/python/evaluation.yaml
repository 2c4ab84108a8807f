# Modules that load or evaluate code, beyond the built-in functions: `importlib`, `runpy`, `code`, `timeit`,
# SymPy, NumExpr and Pillow's `ImageMath`.
version: 1

aliases:
  "sympy.{core.sympify,parsing.sympy_parser}": sympy
  sympy.parsing.parse_expr: sympy.parse_expr

calls:
  - names:
      - importlib.{import_module,__import__}
      - runpy.run_module
      - pkgutil.resolve_name
      - pydoc.locate
      - werkzeug.utils.import_string
    sink: {unsafe-import: 0|name|mod_name|path|import_name}
    passes: []
  - {names: runpy.run_path, sink: {unsafe-import: 0|path_name}, passes: []}
  - names: [importlib.util.spec_from_file_location, importlib.machinery.SourceFileLoader, imp.load_source]
    sink: {unsafe-import: 1|location|path|pathname}
    passes: []

  - {names: "{code,codeop}.compile_command", op: same}
  - names:
      - code.{InteractiveInterpreter,InteractiveConsole}.{runsource,runcode}
      - code.InteractiveConsole.push
      - "{cProfile,profile}.{run,runctx}"
      - pdb.{run,runeval}
    sink: {code-injection: 0|source|code|line|statement|expression}
    passes: []
  # These also take a function, which may well hold input, so only input that is spliced into code counts.
  - {names: "timeit.{timeit,repeat,Timer}", sink: {code-injection: 0|stmt}, text: '[(=]', passes: []}
  - {names: "timeit.{timeit,repeat,Timer}", sink: {code-injection: 1|setup}, text: '[(=]|import'}

  # These hand a string to `eval`.
  - names: sympy.{sympify,parse_expr,S,simplify}
    sink: {code-injection: 0|a|s|expr}
    passes: []
  - {names: "PIL.ImageMath.{eval,unsafe_eval}", sink: {code-injection: 0|expression}, passes: []}
  - {names: "sympy.{Symbol,symbols,Integer,Float,Rational}", passes: []}
  - names: numexpr.{evaluate,NumExpr}
    sink: {code-injection: 0|ex}
    given: numexpr must be older than 2.8.6, which began to screen expressions
    passes: []
  - {names: numexpr.evaluate, when: {sanitize: [false]}, sink: {code-injection: 0|ex}}
