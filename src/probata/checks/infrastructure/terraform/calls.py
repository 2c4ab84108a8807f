"""Follows the calls of local modules, so that each is judged by the arguments that it is given."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from probata.checks.infrastructure import cloud
from probata.checks.infrastructure.ledger import Ledger, is_test_path, place_of, weakness_of
from probata.checks.infrastructure.limits import TERRAFORM_CALL_DEPTH, TERRAFORM_CALL_STEPS, TERRAFORM_CALLS
from probata.checks.infrastructure.terraform.declarations import Module
from probata.checks.infrastructure.terraform.instances import Call, Instance
from probata.core import lazy
from probata.core.claims import Claim, Found
from probata.core.messages import say
from probata.core.steps import Step
from probata.core.target import Target
from probata.targets.kinds import is_terraform

_MAY_CALL = lazy.pattern(r'"\.\.?[/\\]')


class Project:
    def __init__(self, target: Target, ledger: Ledger) -> None:
        self._target, self._ledger = target, ledger
        self._files: dict[str, dict[str, str]] = {}
        for path, text in target.documents.items():
            if is_terraform(path):
                self._files.setdefault(posixpath.dirname(path), {})[path] = text
        self._modules: dict[str, Module] = {}
        self._alone: dict[str, tuple[Instance, Found]] = {}
        self._judged: set[str] = set()
        self._callers: dict[str, set[str]] = defaultdict(set)
        for folder, files in self._files.items():
            if any(map(_MAY_CALL.search, files.values())):
                for callee in self._module(folder).callees:
                    self._callers[callee].add(folder)

    def audit(self, asked: set[str]) -> None:
        folders = sorted(_reached(asked, self._callers))
        for folder in filter(self._is_applied, folders):
            self._apply(folder)
        # Those that only call one another, or whose calls were not followed.
        for folder in folders:
            if folder not in self._judged:
                self._apply(folder)

    def _is_applied(self, folder: str) -> bool:
        """Its own examples and tests do not say how a module is used, so its defaults still count."""
        module, inside = self._module(folder), posixpath.join(folder, "")
        users = (
            one for one in self._callers[folder] if not one.startswith(inside) and not is_test_path(f"{one}/")
        )
        return bool(module.settings) or module.is_root or next(users, None) is None

    def _apply(self, root: str) -> None:
        instance, found = self._by_itself(root)
        self._judged.add(root)
        self._ledger.take(found)
        for folder, callee in self._called(instance, root):
            cloud.check(callee)
            self._judged.add(folder)
            found = callee.ledger.found()
            plain = {place_of(claim): claim for claim in self._by_itself(folder)[1].claims}
            claims = (self._as_called(claim, callee, plain.get(place_of(claim))) for claim in found.claims)
            self._ledger.take(replace(found, claims=tuple(claims)))

    def _called(self, root: Instance, home: str) -> Iterator[tuple[str, Instance]]:
        """Each use of a local module under a root, with the module's folder."""
        pending: list[tuple[Instance, tuple[str, ...]]] = [(root, (home,))]
        calls = steps = 0
        for caller, way in pending:
            sources = {
                (one.path, one.name): one.local_source for one in caller.module.blocks.get("module", ())
            }
            for block in caller.resources("module"):
                path, folder = block.scope.path, sources[block.scope.path, block.scope.name or ""]
                if folder is None or folder in way:
                    continue
                if folder not in self._files:
                    self._ledger.unread(path, say("it calls a local module whose files were not read"))
                elif (
                    calls >= TERRAFORM_CALLS
                    or steps > TERRAFORM_CALL_STEPS
                    or len(way) > TERRAFORM_CALL_DEPTH
                ):
                    self._ledger.unread(path, say("its calls of local modules are too many to follow"))
                else:
                    callee = Instance(self._module(folder), Call(caller, block))
                    yield folder, callee
                    pending.append((callee, (*way, folder)))
                    calls, steps = calls + 1, steps + callee.evaluator.steps

    def _as_called(self, claim: Claim, callee: Instance, plain: Claim | None) -> Claim:
        """Where the module alone is less at fault, the call is an aspect, and one more such call is new."""
        calls, aspects = callee.calls, claim.aspects
        root = calls[0].scope.path
        if not claim.defence and (plain is None or weakness_of(claim) < weakness_of(plain)):
            names = ".".join(call.scope.name or "" for call in calls)
            aspects += (f"{posixpath.dirname(self._target.in_repository(root))}:{names}",)
        via = (*(Step(call.scope.path, call.body.key_line) for call in calls), Step(claim.path, claim.line))
        return replace(claim, aspects=aspects, via=via, in_test=is_test_path(root))

    def _by_itself(self, folder: str) -> tuple[Instance, Found]:
        if folder not in self._alone:
            instance = Instance(self._module(folder))
            cloud.check(instance)
            self._alone[folder] = instance, instance.ledger.found()
        return self._alone[folder]

    def _module(self, folder: str) -> Module:
        if folder not in self._modules:
            self._modules[folder] = Module(self._files.get(folder, {}), self._ledger)
        return self._modules[folder]


def _reached(starts: Iterable[str], edges: Mapping[str, set[str]]) -> set[str]:
    reached, pending = set[str](), list(starts)
    while pending:
        if (folder := pending.pop()) not in reached:
            reached.add(folder)
            pending += edges.get(folder, ())
    return reached
