"""Python, as the registry knows it."""

import builtins

from probata.core import lazy
from probata.languages.language import Language
from probata.languages.python.files import code_lines, is_test, lower
from probata.languages.python.fragments import lower_fragment
from probata.languages.python.lines import logical_lines
from probata.languages.python.linker import PythonLinker
from probata.languages.python.parsing import TOKEN

LANGUAGE = Language(
    name="python",
    comments=("#",),
    lower=lower,
    lower_fragment=lower_fragment,
    linker=lambda target, modules: PythonLinker(
        target.name, {module.path: module.imports for module in modules}
    ),
    is_test=is_test,
    tokens=lambda code: TOKEN.finditer(code),
    signs_of_tests=lazy.pattern(r"(pytest|unittest|django\.test|\w+\.testclient|conftest)\b|test_"),
    statements=logical_lines,
    builtins=frozenset(dir(builtins)),
    code_lines=code_lines,
)
