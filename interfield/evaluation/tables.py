"""The figures' data as rows, for a spreadsheet."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from interfield.evaluation.experiments import Figures
from interfield.schema.reports import Score, TaskName

Table = list[dict[str, Any]]

SCORES: dict[TaskName, str] = {"all": "all-collaborations", "new": "new-collaborations"}
"""The name of each task's table and plot."""


def tables(figures: Figures) -> dict[str, Table]:
    """A row with no source and no target is the mean over the pairs."""
    return {
        "trend": _rows(figures.trend),
        "topic-pairs": _rows(figures.topic_pairs),
        "sensitivity": _rows(figures.sensitivity),
        "convergence": _rows(figures.convergence),
        **{SCORES[task]: list(map(_score_row, scores)) for task, scores in figures.scores.items()},
    }


def _rows(records: Iterable[NamedTuple]) -> Table:
    rows = []
    for record in records:
        row: dict[str, Any] = {
            name: round(v, 2) if isinstance(v, float) else v for name, v in record._asdict().items()
        }
        if "pair" in row:
            source, target = row.pop("pair") or (None, None)
            row = {"source": source, "target": target, **row}
        rows.append(row)
    return rows


def _score_row(score: Score) -> dict[str, Any]:
    low, high = score.gain_interval or (None, None)
    case = {name: getattr(score, name) for name in ("source", "target", "method", "queries")}
    return {**case, **score.metrics, "gain": score.gain, "gain_low": low, "gain_high": high}
