"""The parts of SARIF 2.1.0 that scoring reads."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class _Record(Struct, frozen=True, rename="camel"):
    pass


class ArtifactLocation(_Record, frozen=True):
    uri: str = ""
    uri_base_id: str = ""
    index: int = -1


class Artifact(_Record, frozen=True):
    location: ArtifactLocation = ArtifactLocation()


class Region(_Record, frozen=True):
    start_line: int | None = None
    end_line: int | None = None


class PhysicalLocation(_Record, frozen=True):
    artifact_location: ArtifactLocation = ArtifactLocation()
    region: Region = Region()


class Location(_Record, frozen=True):
    physical_location: PhysicalLocation = PhysicalLocation()


class Properties(_Record, frozen=True):
    tags: tuple[str, ...] = ()
    cwe: int | str | tuple[int | str, ...] | None = None


class ComponentReference(_Record, frozen=True):
    name: str = ""


class Reference(_Record, frozen=True):
    id: str = ""
    tool_component: ComponentReference = ComponentReference()


class Relationship(_Record, frozen=True):
    target: Reference


class Rule(_Record, frozen=True):
    id: str = ""
    properties: Properties = Properties()
    relationships: tuple[Relationship, ...] = ()


class Component(_Record, frozen=True):
    name: str
    version: str = ""
    semantic_version: str = ""
    rules: tuple[Rule, ...] = ()


class Tool(_Record, frozen=True):
    driver: Component
    extensions: tuple[Component, ...] = ()


class Suppression(_Record, frozen=True):
    status: str = "accepted"


class Result(_Record, frozen=True):
    rule_id: str = ""
    rule_index: int = -1
    rule: Reference = Reference()
    kind: str = "fail"
    baseline_state: str = ""
    suppressions: tuple[Suppression, ...] | None = None
    locations: tuple[Location, ...] = ()
    taxa: tuple[Reference, ...] = ()
    properties: Properties = Properties()


class Message(_Record, frozen=True):
    text: str = "the tool reports an error"


class Notification(_Record, frozen=True):
    level: str = "warning"
    message: Message = Message()
    locations: tuple[Location, ...] = ()


class Invocation(_Record, frozen=True):
    execution_successful: bool = True
    tool_execution_notifications: tuple[Notification, ...] = ()
    tool_configuration_notifications: tuple[Notification, ...] = ()


class Run(_Record, frozen=True):
    tool: Tool
    results: tuple[Result, ...] | None = None
    """Absent when the tool did not get as far as looking."""
    invocations: tuple[Invocation, ...] = ()
    artifacts: tuple[Artifact, ...] = ()
    original_uri_base_ids: dict[str, ArtifactLocation] = {}


class Log(_Record, frozen=True):
    version: Literal["2.1.0"]
    runs: Annotated[tuple[Run, ...], Meta(min_length=1)]
