"""Has the flow engine solve one language's program, alone or with the help of other processes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from probata.checks.flows.companions import with_companions
from probata.checks.subject import Subject
from probata.core import cache, limits
from probata.core.board import Board
from probata.core.deadline import Deadline
from probata.flow.solve.analysis import analyse
from probata.flow.solve.engine import Engine
from probata.flow.solve.memo.records import Memo
from probata.flow.solve.scouting import Scout
from probata.languages.language import Language
from probata.languages.registry import language_named
from probata.program.linking import Program


class Team(NamedTuple):
    board: Board
    size: int

    def scout(self, *arguments: Any) -> Engine:
        return Scout(*arguments, is_alone=self.size < 3)


def solved(
    subject: Subject,
    language: Language,
    deadline: Deadline,
    on_file: Callable[[], None],
    team: Team | None,
    make_engine: Callable[..., Engine],
) -> tuple[Engine, Memo | None]:
    program = Program(language, subject.target, subject.modules, subject.catalog)
    memo = _memo_for(subject, program, team.board if team else None)
    engine = make_engine(program, subject.catalog.rules, deadline, memo)
    _run(engine, subject, on_file)
    if team and memo:
        memo.leave()
        team.board.announce(_solved(subject))
    return engine, memo


def help_to_solve(subject: Subject, name: str, deadline: Deadline, team: Team) -> None:
    """Until the process whose job it is has finished, or they have traded all that they may."""
    board = team.board
    if board.has_announced(_solved(subject)):
        return
    language = language_named(name)
    subject = with_companions(subject, language)[0]
    program = Program(language, subject.target, subject.modules, subject.catalog)
    memo = _memo_for(subject, program, board)
    assert memo
    until = Deadline(
        deadline.remaining(), or_once=lambda: not memo.is_trading or board.has_announced(_solved(subject))
    )
    _run(team.scout(program, subject.catalog.rules, until, memo), subject)
    memo.leave()


def _solved(subject: Subject) -> str:
    return "base solved" if subject.is_base else "solved"


def _run(engine: Engine, subject: Subject, on_file: Callable[[], None] = lambda: None) -> None:
    settings = subject.settings
    analyse(
        engine, subject.target.documents, is_library=lambda path: settings.at(path).library, on_file=on_file
    )


def _memo_for(subject: Subject, program: Program, board: Board | None) -> Memo | None:
    functions = sum(len(module.functions) for module in program.modules.values())
    key = None
    if subject.is_cached and functions >= limits.FUNCTIONS_WORTH_KEEPING:
        key = cache.private_key_of("summaries", repr((program.language.name, subject.settings.extensions)))
    return Memo(program, subject.digests, key, board) if key or board else None
