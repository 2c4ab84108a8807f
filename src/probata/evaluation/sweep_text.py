"""Writes what models scored, and what they cost, for people to read."""

from probata.evaluation.run import Run
from probata.evaluation.sweeping import Sweep
from probata.reports.printable import printable

_COLUMNS = ("", "TP", "FP", "FN", "precision", "recall", "F1", "unfinished", "tokens", "cost")


def sweep_text(sweep: Sweep) -> str:
    rows = [_COLUMNS, *((printable(name), *_cells(run)) for name, run in sweep.runs.items())]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    corpus = next(iter(sweep.runs.values())).corpus
    lines = ("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows)
    return "\n".join([f"{corpus.name}, {corpus.cases} cases", *lines]) + "\n"


def usage_text(run: Run) -> str:
    return f"Model tokens: {_tokens(run)}, cost: {_cost(run)}\n" if run.usage else ""


def _cells(run: Run) -> tuple[str, ...]:
    total = run.total
    ratios = (f"{ratio:.2f}" for ratio in (total.precision, total.recall, total.f1))
    return (
        *map(str, (total.tp, total.fp, total.fn)),
        *ratios,
        str(len(run.unfinished)),
        _tokens(run),
        _cost(run),
    )


def _tokens(run: Run) -> str:
    return f"{_about(run)}{sum(one.input_tokens + one.output_tokens for one in run.usage):,}"


def _cost(run: Run) -> str:
    costs = [one.cost for one in run.usage if one.cost is not None]
    return f"{_about(run)}${sum(costs):.2f}" if len(costs) == len(run.usage) else "unknown"


def _about(run: Run) -> str:
    return "about " if any(one.estimated for one in run.usage) else ""
