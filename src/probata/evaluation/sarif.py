"""Reads another tool's SARIF 2.1.0 output as testimony about a corpus."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from probata.core.errors import UsageError
from probata.evaluation import sarif_records as sarif
from probata.evaluation.alerts import Alert, Stage, Testimony, Tool, Unfinished
from probata.evaluation.corpus import Corpus, Place, normalised
from probata.evaluation.inputs import decode, read_text

_CWE = re.compile(r"\bcwe[-_:/ ]?(\d{1,6})\b", re.IGNORECASE)


def read_sarif(file: Path, corpus: Corpus) -> Testimony:
    log = decode(read_text(file), sarif.Log, where=str(file), remedy="Give a SARIF 2.1.0 file.")
    paths = _Paths(corpus)
    alerts = tuple(alert for run in log.runs for alert in _alerts(run, paths))
    if alerts and not any(alert.place.path in paths.known for alert in alerts):
        raise UsageError(
            f"{file} names no file of {corpus.name}, but such as {alerts[0].place.path!r}. "
            f"Run the tool in {corpus.root}."
        )
    driver = log.runs[0].tool.driver
    return Testimony(
        tool=Tool(driver.name, driver.semantic_version or driver.version),
        stages=(Stage.SURVIVED,),
        alerts=alerts,
        unfinished=tuple(gap for run in log.runs for gap in _gaps(run, paths)),
    )


class _Paths:
    """Finds the corpus's file behind a URI, wherever the tool was run from."""

    def __init__(self, corpus: Corpus) -> None:
        self.known = set(map(normalised, (*corpus.files(), *corpus.left_out)))
        self._root = corpus.root
        programs = list(corpus.files_by_program())
        # With one program, a tool may as well have been run inside it.
        self._folders = [".", programs[0].folder] if len(programs) == 1 else ["."]

    def place(self, run: sarif.Run, location: sarif.Location) -> Place:
        artifact, region = location.physical_location.artifact_location, location.physical_location.region
        if not artifact.uri and 0 <= artifact.index < len(run.artifacts):
            artifact = run.artifacts[artifact.index].location
        base = run.original_uri_base_ids.get(artifact.uri_base_id, sarif.ArtifactLocation())
        uri = f"{base.uri}/{artifact.uri}" if base.uri else artifact.uri
        first = region.start_line or 1
        return Place(self._resolve(uri), first, max(first, region.end_line or 1))

    def _resolve(self, uri: str) -> str:
        """The longest ending of the URI that is a file of the corpus."""
        for folder in self._folders:
            # Some tools do not escape their paths, so a percent sign may be meant as it is.
            for spelling in (unquote(uri), uri):
                parts = normalised(spelling).split("/")
                for start in range(len(parts)):
                    path = normalised("/".join([folder, *parts[start:]]))
                    # A file that is there but in no case must not be taken for a namesake that is in one.
                    if path in self.known or (parts[start] != ".." and os.path.isfile(self._root / path)):
                        return path
        return normalised(unquote(uri)) if uri else "(no file)"


def _alerts(run: sarif.Run, paths: _Paths) -> Iterator[Alert]:
    own_rules = run.tool.driver.rules
    rules = {rule.id: rule for part in (*run.tool.extensions, run.tool.driver) for rule in part.rules}
    for result in filter(_is_reported, run.results or ()):
        name = result.rule_id or result.rule.id
        rule = rules.get(name)
        if rule is None:
            rule = own_rules[result.rule_index] if 0 <= result.rule_index < len(own_rules) else sarif.Rule()
        location = result.locations[0] if result.locations else sarif.Location()
        yield Alert(
            paths.place(run, location),
            name or rule.id or "(no rule)",
            _cwes(result.properties, result.taxa)
            or _cwes(rule.properties, tuple(link.target for link in rule.relationships))
            or tuple(map(int, _CWE.findall(name))),
        )


def _is_reported(result: sarif.Result) -> bool:
    suppressed = any(suppression.status == "accepted" for suppression in result.suppressions or ())
    return result.kind in ("fail", "open", "review") and result.baseline_state != "absent" and not suppressed


def _cwes(properties: sarif.Properties, taxa: tuple[sarif.Reference, ...]) -> tuple[int, ...]:
    """SARIF has no field for a CWE, so tools put it in a tag, a property or a taxonomy."""
    stated = properties.cwe if isinstance(properties.cwe, tuple) else (properties.cwe,)
    texts = [
        *properties.tags,
        *(f"CWE-{cwe}" for cwe in stated),
        *(f"{taxon.tool_component.name}-{taxon.id}" for taxon in taxa),
    ]
    return tuple(dict.fromkeys(int(number) for text in texts for number in _CWE.findall(text)))


def _gaps(run: sarif.Run, paths: _Paths) -> Iterator[Unfinished]:
    if run.results is None or not all(call.execution_successful for call in run.invocations):
        yield Unfinished(".", "the tool says that it failed")
    for call in run.invocations:
        for note in (*call.tool_execution_notifications, *call.tool_configuration_notifications):
            if note.level == "error":
                yield from (Unfinished(paths.place(run, at).path, note.message.text) for at in note.locations)
