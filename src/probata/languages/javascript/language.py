"""JavaScript and TypeScript, as the registry knows them."""

from probata.core import lazy
from probata.languages.braces import braced_statements
from probata.languages.javascript.files import is_served, is_test, lower
from probata.languages.javascript.fragments import lower_fragment
from probata.languages.javascript.linker import JavaScriptLinker
from probata.languages.javascript.parsing import TOKEN
from probata.languages.language import Language

_BUILTINS = """
    atob btoa clearTimeout console decodeURI decodeURIComponent document encodeURI encodeURIComponent escape
    eval fetch global globalThis isFinite isNaN jQuery localStorage location parseFloat parseInt process
    sessionStorage setImmediate setInterval setTimeout structuredClone unescape window
    Array BigInt Boolean Buffer Date Function JSON Map Math Number Object Promise RegExp Set String URL
"""

LANGUAGE = Language(
    name="javascript",
    title="JavaScript and TypeScript",
    lower=lower,
    lower_fragment=lower_fragment,
    linker=lambda target, modules: JavaScriptLinker(modules, target.documents),
    is_test=is_test,
    tokens=TOKEN.finditer,
    signs_of_tests=lazy.pattern(
        r"(describe|it|test|expect)$|(node:test|@jest|vitest|mocha|chai|supertest|@playwright|@storybook)\b"
    ),
    is_served=is_served,
    statements=lambda lines: braced_statements(lines, TOKEN),
    builtins=frozenset(_BUILTINS.split()),
)
