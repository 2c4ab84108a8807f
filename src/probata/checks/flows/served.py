"""Finds the files that are named or placed like tests, and that a server runs for a request all the same."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from probata.core.claims import Origin
from probata.flow.domain.summary import Arrival
from probata.flow.domain.taint import Source
from probata.flow.solve.engine import Engine
from probata.languages.language import Language
from probata.program.entities import ModuleInfo


def served_tests(
    engine: Engine, arrivals: list[Arrival], language: Language, files: Mapping[str, str]
) -> Iterator[ModuleInfo]:
    """Such as `pages/api/stories.js`, `public/SpeedTest.php`, or what `include("lab.tests.urls")` names."""
    handlers = {handler.function for handler in engine.routes.values()}

    def holds_tests(module: ModuleInfo) -> bool:
        others = (function.code for function in module.functions if function not in handlers)
        names = (name for code in others for name in (code.name.rpartition(".")[2], *code.mentions))
        return any(map(language.signs_of_tests.match, (*module.code.imports, *names)))

    def is_named_in_production(module: ModuleInfo) -> bool:
        mention = _mention_of(module.path)
        production = (other for other in engine.program.modules.values() if not other.is_test)
        return any(mention.search(files[other.path]) and not holds_tests(other) for other in production)

    for module in _answering_requests(engine, arrivals):
        if module.is_test and not holds_tests(module):
            folder, suffix = posixpath.dirname(module.path), posixpath.splitext(module.path)[1]
            is_among_tests = language.is_test(posixpath.join(folder, f"main{suffix}"))
            if not is_among_tests or language.is_served(module.path, files) or is_named_in_production(module):
                yield module


def _answering_requests(engine: Engine, arrivals: list[Arrival]) -> dict[ModuleInfo, None]:
    """Those that register a handler, are one by convention, or bring a request to a sink."""
    modules = engine.program.modules
    routers = (
        modules.get(handler.registrar.at.path) if handler.registrar else handler.function.module
        for handler in engine.routes.values()
        if handler.entry.rest != "local"
    )
    readers = (
        arrival.entry.module
        for arrival in arrivals
        if isinstance(source := arrival.flow.root, Source) and source.origin is Origin.REMOTE
    )
    return dict.fromkeys(filter(None, (*routers, *readers)))


def _mention_of(path: str) -> re.Pattern[str]:
    """A string that holds the module's dotted name, from whichever folder imports start at."""
    parts = posixpath.splitext(path)[0].removesuffix("/__init__").split("/")
    names = (re.escape(".".join(parts[start:])) for start in range(max(1, len(parts) - 1)))
    return re.compile(rf"""["'](?:{"|".join(names)})["':]""")
