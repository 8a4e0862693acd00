"""Interfield's own format: one paper a line, as JSON."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from interfield.io.files import File
from interfield.io.validation import explain, without_nulls
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.json_records import JsonFields, MisfitError, entry, has_key, values
from interfield.schema.records import Paper

SHAPE = 'one JSON object a line, with "title" and "authors"'
EXPORT_HINT = 'Give each paper "abstract", "year", "venue" and "references", and each author an "id".'

_PAPERS = TypeAdapter(list[Paper], config=ConfigDict(coerce_numbers_to_str=True))


def recognises(head: str) -> bool:
    return has_key(head, "title")


def read(file: File) -> Iterator[Entry]:
    for place, value in values(file):
        yield entry(place, value, _paper)


def _paper(fields: JsonFields) -> Paper:
    fields.asked.update(Paper.__dataclass_fields__)
    record = {"title": "", "authors": [], **without_nulls(fields.record)}
    if record.get("year") == "":
        del record["year"]
    if fields.flag("retracted", "is_retracted"):
        record["retraction"] = "retracted"
    cited, described = record.get("references"), record.get("works_cited", [])
    if isinstance(cited, list) and isinstance(described, list):
        record["references"] = [work for work in cited if not isinstance(work, dict)]
        record["works_cited"] = described + [work for work in cited if isinstance(work, dict)]
    _each(record, "authors", _person)
    _each(record, "works_cited", _object)
    try:
        return _PAPERS.validate_python([record])[0]
    except ValidationError as error:
        raise MisfitError(explain(error).replace('"0.', '"', 1)) from error


def _person(author: Any) -> Any:
    """An author may have only an id."""
    person = _named(author)
    if not isinstance(person, dict):
        return person
    _each(person, "institutions", _named)
    return {"name": "", **person} if "id" in person else person


def _named(value: Any) -> Any:
    """A bare name stands for a person or an institution."""
    return {"name": value} if isinstance(value, str) else _object(value)


def _object(value: Any) -> Any:
    return without_nulls(value) if isinstance(value, dict) else value


def _each(record: dict[str, Any], key: str, convert: Callable[[Any], Any]) -> None:
    if isinstance(record.get(key), list):
        record[key] = list(map(convert, record[key]))
