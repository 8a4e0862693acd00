"""Results as tables in a notebook."""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from html import escape
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from interfield.schema.answers import Answer, Collaborator

T = TypeVar("T")

_MOST_ROWS = 100


class Table(list[T]):
    """A list of records, which a notebook shows as a table. ``pandas.DataFrame`` takes it as it is."""

    def _repr_html_(self) -> str:
        return _table(self)


class NotebookView:
    """A dataclass that a notebook shows field by field, and each of its lists of records as a table."""

    def _repr_html_(self) -> str:
        plain, tables = [], []
        for name, value in vars(self).items():
            if isinstance(value, list) and value and is_dataclass(value[0]):
                tables.append(_table(value, caption=name))
            elif text := _text(value):
                plain.append(f"<tr><th>{name}</th><td>{text}</td></tr>")
        return "".join(["<table>", *plain, "</table>", *tables])


class AnswerView(NotebookView):
    """An answer, which a notebook shows as its reading and a table of people by needs."""

    def _repr_html_(self) -> str:
        answer = cast("Answer", self)
        facts = {**vars(answer.reading), "match": answer.match, "notices": answer.notices}
        rows = (f"<tr><th>{name}</th><td>{_text(value)}</td></tr>" for name, value in facts.items() if value)
        lists = {name: getattr(answer, name) for name in ("kept", "pair", "collaborators", "coauthors")}
        tables = [_table(list(map(_person, people)), name) for name, people in lists.items() if people]
        if answer.field_readings:
            tables.append(_table(answer.field_readings, "field_readings"))
        return "".join(["<table>", *rows, "</table>", *tables])


def _person(person: "Collaborator") -> dict[str, Any]:
    """Return a person's row, with a column for each need. With no needs, it has their reasons."""
    needs = {f"need: {one.need}": f"“{one.quote}”" if one.met else "not met" for one in person.evidence}
    who = {name: getattr(person, name) for name in ("id", "name", "works_at", "homes")}
    subjects = [one.subject for one in person.together]
    return {**who, **needs, "reasons": [] if needs else person.reasons, "together": subjects}


def _table(records: Sequence[Any], caption: str = "") -> str:
    rows = [record if isinstance(record, Mapping) else vars(record) for record in records[:_MOST_ROWS]]
    columns = [name for name in (rows[0] if rows else ()) if any(_text(row[name]) for row in rows)]
    if len(records) > len(rows) or not rows:
        caption += f" ({len(rows)} of {len(records):,} rows)"
    head = "".join(f"<th>{escape(name)}</th>" for name in columns)
    body = "".join(
        "<tr>" + "".join(f"<td>{_text(row[name])}</td>" for name in columns) + "</tr>" for row in rows
    )
    return f"<table><caption>{caption}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _text(value: Any) -> str:
    """Return a cell's HTML. A nested record is shown by its text, name, title, label or need."""
    if isinstance(value, list | tuple):
        return "<br>".join(map(_text, value))
    if is_dataclass(value):
        named = (vars(value)[key] for key in ("text", "name", "title", "label", "need") if key in vars(value))
        return _text(next(named, vars(value)))
    if isinstance(value, Mapping):
        return ", ".join(f"{_text(key)}: {_text(item)}" for key, item in value.items())
    return "" if value is None else escape(f"{value:.4g}" if isinstance(value, float) else str(value))
