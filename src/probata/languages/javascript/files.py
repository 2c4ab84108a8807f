"""From the text of one JavaScript or TypeScript file to its module."""

from collections.abc import Container

from probata.core import lazy
from probata.core.errors import MinifiedError
from probata.core.ir import Module
from probata.languages.javascript.lowering import lower_trees
from probata.languages.javascript.minified import is_minified
from probata.languages.javascript.parsing import parse
from probata.languages.trees import own_lines

_TEST_PATH = lazy.pattern(
    r"(^|/)((tests?|__tests__|__mocks__|spec|e2e|cypress|js_tests)/|([^/]*[.-])?(test|spec|cy|stories)\.\w+$)"
)
_ROUTED = lazy.pattern(r"(?P<project>(.*?/)?)(app/(.*/)?(route|page|layout)\.\w+|pages/.*)")
_ONLY_TYPES = lazy.pattern(r"\.d\.[cm]?ts$")


def lower(path: str, text: str) -> Module:
    if _ONLY_TYPES.search(path):
        return lower_trees(path, [], own_lines(text), None)
    if is_minified(text):
        raise MinifiedError("it is minified; audit the source that it was made from")
    root, error_row = parse(path, text)
    return lower_trees(path, [root], own_lines(text), error_row)


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def is_served(path: str, paths: Container[str]) -> bool:
    """Next.js takes every folder under `app` and `pages` for a part of an address."""
    routed = _ROUTED.fullmatch(path)
    return routed is not None and not is_test(routed["project"])
