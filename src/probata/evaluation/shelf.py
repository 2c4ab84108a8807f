"""The corpora that are known by name: where each comes from, and how it is read and scored."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from probata.core.errors import UsageError
from probata.evaluation.corpus import Case, Corpus, Measure, Rules
from probata.evaluation.loaders import cves, juliet, labels, owasp, sard, smartbugs
from probata.evaluation.origins import Commit, Ecosystem, Origin, read_pins

DATA = Path(__file__).parent / "data"

_LABELS_FILE = Rules(within=2, exhaustive=True)
_GENERATED = Rules(measure=Measure.YOUDEN, synthetic=True)
_JULIET = Rules(measure=Measure.DISCRIMINATION, synthetic=True)


class Source(Struct, frozen=True):
    name: str
    summary: str
    load: Callable[[Path], list[Case]]
    rules: Rules
    origins: tuple[Origin, ...] = ()
    """Empty for a corpus that ships in the package."""
    advisories: Path | None = None
    by_application: bool = False
    """Each origin is one case, which is fetched, missed and resumed apart from the others."""

    @property
    def home(self) -> Path:
        """Named after the pins, so that a moved pin never finds an older download."""
        if not self.origins:
            return DATA / self.name
        pins = hashlib.sha256(msgspec.json.encode(self.origins)).hexdigest()[:12]
        return user_cache_path("probata") / "corpora" / f"{self.name}-{pins}"

    def read(self, root: Path) -> Corpus:
        cases = self.load(root)
        if not cases:
            raise UsageError(
                f"Found no labelled case of {self.name} in {root}. Check the path and the labels."
            )
        return Corpus(
            name=self.name,
            root=root,
            rules=self.rules,
            cases=tuple(cases),
            advisories=self.advisories,
            is_resumable=self.by_application,
        )


@cache
def sources() -> dict[str, Source]:
    known = (
        Source(
            "own",
            "Probata's small cases, each a flaw and its patched twin",
            partial(labels.load, DATA / "own" / "labels.jsonl"),
            Rules(within=2, exhaustive=True, synthetic=True),
            advisories=DATA / "advisories",
        ),
        Source(
            "faults",
            "Small cases, each of a mistake that scanners make on real applications",
            partial(labels.load, DATA / "faults" / "labels.jsonl"),
            Rules(synthetic=True),
        ),
        Source(
            "contracts",
            "Probata's Solidity contracts, each a flaw and its patched twin",
            partial(labels.load, DATA / "contracts" / "labels.jsonl"),
            Rules(within=2, exhaustive=True, synthetic=True),
        ),
        Source(
            "apps",
            "Deliberately vulnerable applications in Python, JavaScript and Java, labelled by RealVuln",
            partial(labels.load, DATA / "apps" / "labels.jsonl", may_lack=True),
            Rules(within=10, exhaustive=True, measure=Measure.STRICT_F1),
            read_pins(DATA / "apps" / "pins.tsv"),
            by_application=True,
        ),
        _cve_pairs("cve-pypi", "PyPI"),
        _cve_pairs("cve-npm", "npm"),
        Source(
            "owasp-python",
            "OWASP Benchmark for Python 0.1",
            owasp.load_python,
            _GENERATED,
            (Commit("OWASP-Benchmark/BenchmarkPython", "7cf0674b9a33788ac3105e4c4a75a7fdce4c44bd"),),
        ),
        Source(
            "owasp-java",
            "OWASP Benchmark for Java 1.2",
            owasp.load_java,
            _GENERATED,
            (Commit("OWASP-Benchmark/BenchmarkJava", "79b9bd6177e07991a9c11dc19e457c840e229931"),),
        ),
        Source(
            "juliet-java",
            "NIST's Juliet suite for Java",
            juliet.load_java,
            _JULIET,
            (Commit("find-sec-bugs/juliet-test-suite", "b2c6df3733e2176fe7097e4784895c6891632b4c"),),
        ),
        Source(
            "juliet-c",
            "NIST's Juliet suite for C and C++",
            juliet.load_c,
            _JULIET,
            (Commit("arichardson/juliet-test-suite-c", "f88433e3443648a17671398797a04ea1f8e1a274"),),
        ),
        Source(
            "juliet-csharp",
            "NIST's Juliet suite for C#, in part",
            juliet.load_csharp,
            _JULIET,
            (Commit("Jool333/StaticCodeAnalysisSquared", "d5cf0d7fd467c3f7b50cbabb57d518e6b2ee1757"),),
        ),
        Source(
            "sard-php",
            "SARD's PHP vulnerability test suite",
            sard.load,
            _GENERATED,
            (Commit("stivalet/PHP-Vulnerability-test-suite", "6ebd7e0ccbac3b7c3374fe29eaf9167823549744"),),
        ),
        Source(
            "smartbugs",
            "SmartBugs Curated, Solidity contracts",
            smartbugs.load,
            Rules(measure=Measure.HITS),
            (Commit("smartbugs/smartbugs-curated", "230e649123477eff332742a59a1c7cc6dc286cab"),),
        ),
    )
    return {source.name: source for source in known}


def open_corpus(name: str, local_copy: Path | None = None, other_names: Iterable[str] = ()) -> Corpus:
    """A corpus by its name or by the path of a labels file. `local_copy` is where its code lies."""
    if source := sources().get(name):
        if local_copy is None and not source.home.is_dir():
            raise UsageError(f"{name} is not fetched. Run `probata eval fetch {name}`, or give --from DIR.")
        return source.read(local_copy or source.home)
    path = Path(name)
    if not path.is_file():
        known = ", ".join([*sources(), *other_names])
        raise UsageError(f"{name!r} is not a corpus. Give a labels file, or one of {known}.")
    source = Source(path.name, "A labels file", partial(labels.load, path), _LABELS_FILE)
    return source.read(local_copy or path.parent)


def _cve_pairs(name: str, ecosystem: Ecosystem) -> Source:
    pairs = cves.read_pairs(DATA / "cves" / "pairs.jsonl", ecosystem)
    summary = f"{len(pairs)} published CVEs in {ecosystem} packages, before and after the fix"
    releases = tuple(release for pair in pairs for release in pair.releases())
    return Source(name, summary, partial(cves.load, pairs), Rules(), releases)
