"""Makes one claim of all that is known against a package."""

from collections.abc import Iterator, Sequence

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.ranges import Exposure, exposure_of
from probata.advisories.rating import Rating
from probata.advisories.vulnerabilities import NAMED, Vulnerability, first_of, upgrade_from
from probata.checks.dependencies.imports import Imports, Usage
from probata.checks.dependencies.listing import Pin, Use
from probata.checks.dependencies.packages import Package
from probata.checks.dependencies.reach import Reachability
from probata.core import lazy
from probata.core.claims import Claim
from probata.core.messages import Message, say, sentences
from probata.core.report import Evidence, Severity
from probata.core.target import Target

_TEST_FOLDER = lazy.pattern(r"(^|/)(tests?|__tests__|testdata|(__)?fixtures(__)?)/")
_PRECONDITIONS = {
    Use.PROFILE: say("the build must use the profile that lists the package"),
    Use.NAMESAKE: say("conda's package must be the one that has this name on PyPI"),
    Use.CHECKSUM: say("the build must use the module, since go.sum also lists some that it does not"),
    Use.DEVELOPMENT: say(
        "the package is only for development, so an attacker must reach a build or a developer"
    ),
    Use.CONSTRAINT: say("something must depend on the package, since this entry only chooses its version"),
}
_EXACT = say("The version is exact, and an advisory that is not withdrawn covers it.")
_OPEN = say("The version is open, and advisories that are not withdrawn cover all that it can be.")
_UNCHECKED = say("Whether the flawed function is called was not checked.")


def claim_on(
    package: Package,
    known: Sequence[Vulnerability],
    imports: Imports,
    reachability: Reachability,
    target: Target,
) -> Claim | None:
    exposed = {
        pin: exposure for pin in package.pins if (exposure := _exposure(package.ecosystem, pin, known))
    }
    if not (pins := list(exposed)):
        return None
    present = {each.id: each for exposure in exposed.values() for each in exposure.vulnerabilities}
    ratings = {id: each.rating() for id, each in present.items()}
    worst_first = sorted(sorted(present), key=lambda id: ratings[id].rank, reverse=True)
    malicious = ratings[worst_first[0]].malicious
    usage = imports.usage(package)
    # A bundler ships whatever the product imports, wherever it is listed.
    is_mislisted = usage.in_product and package.pins[0].use > Use.PROFILE

    def is_exposed(pin: Pin) -> bool:
        # Malware runs when it is installed.
        return pin.use is Use.RUNTIME or malicious or is_mislisted

    def severity(pin: Pin) -> Severity:
        worst = max(
            (ratings[each.id].severity for each in exposed[pin].vulnerabilities), key=lambda s: s.rank
        )
        return Severity.MEDIUM if worst is Severity.HIGH and not is_exposed(pin) else worst

    # The file stays the same as versions change, because it is part of the fingerprint.
    pin = max((pin for pin in pins if pin.path == pins[0].path), key=lambda pin: severity(pin).rank)
    versions: dict[str, Pin] = {}
    for each in (pin, *pins):
        versions.setdefault(each.version, each)
    exposures = (
        _affected(pin.name, each, [id for id in worst_first if present[id] in exposed[each].vulnerabilities])
        for each in versions.values()
    )
    worst = _describe(present[worst_first[0]], ratings[worst_first[0]])
    remedies = [
        step
        for each in versions.values()
        for step in _remedy(package.ecosystem, pin.name, each, exposed[each], known)
    ]
    reach = reachability.of(package, [present[id] for id in worst_first])
    return Claim(
        rule="malicious-dependency" if malicious else "vulnerable-dependency",
        evidence=Evidence.MATCHED,
        path=pin.path,
        line=pin.line,
        end_line=pin.end_line,
        function=None,
        severity=max(map(severity, pins), key=lambda each: each.rank),
        precondition=None if is_exposed(pins[0]) else _PRECONDITIONS[pins[0].use],
        in_test=bool(_TEST_FOLDER.search(pin.path)),
        matters_in_tests=malicious,
        tried=sentences(_OPEN if pin.admits else _EXACT, None if reach else _UNCHECKED),
        detail=sentences(*exposures, *worst, _usage(usage, target), reach.text if reach else None),
        remedy=sentences(*remedies) if remedies and not malicious else None,
        references=tuple(name for id in worst_first for name in present[id].names),
        identity=f"{package.ecosystem}:{package.name}",
        aspects=tuple(sorted(present)),
        via=reach.steps if reach else (),
    )


def _exposure(ecosystem: Ecosystem, pin: Pin, known: Sequence[Vulnerability]) -> Exposure | None:
    if pin.conda_name:
        # Whoever takes a name on PyPI gains nothing in conda's channels.
        known = [each for each in known if not each.rating().malicious]
    if pin.admits:
        return exposure_of(ecosystem, pin.admits, known)
    present = [each for each in known if each.affects(pin.version)]
    return Exposure(pin.version, present) if present else None


def _affected(name: str, pin: Pin, ids: Sequence[str]) -> Message:
    version = pin.version
    if pin.admits:
        return say(
            "Every version of {name} that `{range}` admits is affected, the latest by {ids}.",
            name=name,
            range=version,
            ids=first_of(ids),
        )
    if len(ids) <= NAMED:
        return say("{name} {version} is affected by {ids}.", name=name, version=version, ids=", ".join(ids))
    return say(
        "{name} {version} has {count} vulnerabilities, among them {ids}.",
        name=name,
        version=version,
        count=len(ids),
        ids=", ".join(ids[:NAMED]),
    )


def _describe(vulnerability: Vulnerability, rating: Rating) -> Iterator[Message]:
    cve = next((name for name in vulnerability.names[1:] if name.startswith("CVE-")), None)
    id = f"{vulnerability.id} ({cve})" if cve else vulnerability.id
    if rating.malicious:
        yield say("{id} marks the package as malicious.", id=id)
    elif rating.score is not None:
        yield say("{id} has a CVSS score of {score}.", id=id, score=rating.score)
    elif rating.label:
        yield say("{id} is labelled {label} by its database.", id=id, label=rating.label)
    else:
        yield say("{id} has no rating, and counts as medium.", id=id)
    if vulnerability.summary:
        yield say('Its summary reads "{code}".', code=vulnerability.summary.rstrip("."))


def _usage(usage: Usage, target: Target) -> Message:
    if usage.importer:
        return say("The package is imported in {path}.", path=target.shown(usage.importer))
    if usage.certain:
        return say("No import of the package was found, but another package or a command may run it.")
    return say("Whether the code imports the package is not known.")


def _remedy(
    ecosystem: Ecosystem, name: str, pin: Pin, exposure: Exposure, known: Sequence[Vulnerability]
) -> Iterator[Message]:
    version, upgrade = pin.version, upgrade_from(exposure.version, exposure.vulnerabilities, known)
    if upgrade.version:
        later = f"v{upgrade.version.removeprefix('v')}" if ecosystem is Ecosystem.GO else upgrade.version
        yield say("Upgrade {name} from {version} to {later}.", name=name, version=version, later=later)
    if len(upgrade.unfixed) > NAMED:
        yield say(
            "{count} vulnerabilities in {version} have no known fix.",
            count=len(upgrade.unfixed),
            version=version,
        )
    elif upgrade.unfixed and pin.admits:
        yield say("No version is known to fix {ids}.", ids=", ".join(each.id for each in upgrade.unfixed))
    elif upgrade.unfixed:
        yield say(
            "No version after {version} is known to fix {ids}.",
            version=version,
            ids=", ".join(each.id for each in upgrade.unfixed),
        )
