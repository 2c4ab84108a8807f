"""Finds the code that imports a package."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.manifests import lies_in
from probata.checks.dependencies.packages import Package
from probata.checks.subject import Subject
from probata.core import lazy

# No front end reads these languages, so their imports are found by their look.
_STATEMENTS = {
    Ecosystem.NPM: (
        (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"),
        r"""(?:\bfrom|\bimport|\b(?:require|import)\s?\()\s{0,80}["'`]([\w@][\w@./-]*)["'`]""",
    ),
    Ecosystem.GO: ((".go",), r'^[ \t]*(?:import[ \t(]+)?(?:[\w.]+ )?"([\w.~/-]+)"\)?[ \t]*(?://.*)?$'),
    Ecosystem.MAVEN: ((".java", ".kt", ".scala", ".groovy"), r"^[ \t]*import +(?:static +)?([\w.]+)"),
    Ecosystem.PACKAGIST: ((".php",), r"(?:\buse +(?:function +|const +)?\\?|(?<![\w\\])\\)([A-Z][\w\\]+)"),
    Ecosystem.CRATES: ((".rs",), r"(?:\buse +|\bextern crate +|(?<![\w:])(?=\w+::))(\w+)"),
    Ecosystem.RUBYGEMS: ((".rb",), r"""^[ \t]*require[ (]+["']([\w./-]+)["']"""),
    Ecosystem.NUGET: (
        (".cs", ".fs", ".vb"),
        r"^[ \t]*(?:(?:global +)?using(?: +static)?|open|Imports) +([\w.]+)",
    ),
}
# The names of jars and assemblies only hint at what is in them, and Bundler loads gems with no `require`.
_UNCERTAIN = (Ecosystem.MAVEN, Ecosystem.NUGET, Ecosystem.RUBYGEMS)
_COMMENT_LINE = lazy.pattern(r"^[ \t]*(//|/?\*).*", re.MULTILINE)
_TOOLING = lazy.pattern(
    r"(^|/)(\.[^/]+|(__)?tests?(__)?|specs?|e2e|cypress|docs?|scripts|tools|build|config|examples?|bench\w*)/"
    r"|(^|/)(test_[^/]*|tests|conftest|setup\w*|noxfile|tasks|fabfile|[gG]ulpfile|Gruntfile|\.\w+)\.\w+$"
    r"|[._](tests?|spec|stories|config|conf|setup)\.[\w.]+$|\.\w*Tests?/|(^|/)webpack\.[\w.]+$"
)


class Usage(Struct, frozen=True):
    importer: str | None = None
    in_product: bool = False
    """The importer is not a test or a tool."""
    certain: bool = True
    """With no importer: all the code was at hand, and so was the name to look for."""


class Imports:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._by_file: dict[Ecosystem, dict[str, set[str]]] = {}

    def usage(self, package: Package) -> Usage:
        ecosystem = package.ecosystem
        if ecosystem not in self._by_file:
            self._by_file[ecosystem] = dict(self._read(ecosystem))
        everywhere = self._by_file[ecosystem]
        # A folder of requirements files holds no code of its own.
        code = [path for path in everywhere if lies_in(path, package.folder)] or list(everywhere)
        matches = _matcher(package)
        importers = [path for path in code if matches and any(map(matches, everywhere[path]))]
        if importers:
            is_tooling, path = min((bool(_TOOLING.search(path)), path) for path in importers)
            return Usage(path, in_product=not is_tooling)
        # Only Python code is read as the context of other files.
        is_whole = ecosystem is Ecosystem.PYPI or self._subject.target.focus is None
        return Usage(certain=bool(code and matches) and is_whole and ecosystem not in _UNCERTAIN)

    def _read(self, ecosystem: Ecosystem) -> Iterator[tuple[str, set[str]]]:
        if ecosystem is Ecosystem.PYPI:
            for module in self._subject.modules:
                if module.language == "python":
                    yield module.path, {name.lower() for name in module.imports}
            return
        suffixes, pattern = _STATEMENTS[ecosystem]
        target = self._subject.target
        for path, text in (*target.files.items(), *target.documents.items()):
            if path.endswith(suffixes):
                yield path, set(re.findall(pattern, _COMMENT_LINE.sub("", text), re.MULTILINE))


def _matcher(package: Package) -> Callable[[str], object] | None:
    stated = {name for pin in package.pins for name in pin.namespaces}
    match package.ecosystem:
        case Ecosystem.PYPI:
            return _under(_python_modules(package.name), ".")
        case Ecosystem.CRATES:
            return _under({package.name.replace("-", "_")}, ":")
        case Ecosystem.PACKAGIST:
            return _under(stated, "\\_") if stated else None
        case Ecosystem.RUBYGEMS:
            return _under({package.name, package.name.replace("-", "/")}, "/")
        case Ecosystem.NUGET:
            return re.compile(rf"{re.escape(package.name)}($|\.)", re.IGNORECASE).match
        case Ecosystem.MAVEN:
            # `org.example.core:example-json` is taken to hold `org.example.json`.
            group, _, artifact = package.name.partition(":")
            owner, word = ".".join(group.split(".")[:3]), artifact.rpartition("-")[2]
            return re.compile(rf"(?={re.escape(owner)}\.).*\b{re.escape(word)}\b").match
    return _under(stated or {package.name}, "/")


def _under(names: set[str], separators: str) -> Callable[[str], object]:
    return re.compile(f"({'|'.join(map(re.escape, names))})($|[{re.escape(separators)}])").match


def _python_modules(name: str) -> set[str]:
    if name in _unusual_modules():
        return set(_unusual_modules()[name])
    bare = re.sub(r"^(python3?-|py-?|django-)|-(python|py|binary|cpu|gpu|core)$", "", name) or name
    return {each.replace("-", joint) for each in (name, bare) for joint in "_."}


class _ImportNames(Struct):
    version: int
    modules: dict[str, list[str]]


@cache
def _unusual_modules() -> dict[str, list[str]]:
    table = files(__package__).joinpath("import_names.yaml").read_bytes()
    return msgspec.yaml.decode(table, type=_ImportNames).modules
