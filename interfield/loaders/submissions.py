"""Proposals to be reviewed: a document, a folder of them, a sheet, or JSON Lines."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike

from pydantic import BaseModel, ConfigDict, ValidationError

from interfield import limits
from interfield.errors import InterfieldError
from interfield.io import documents
from interfield.io.files import File
from interfield.io.validation import explain, without_nulls
from interfield.loaders.parsing import json_records, tables
from interfield.loaders.parsing.applicants import applicants_in, conflicts_in, entries_in
from interfield.loaders.reading import files_in
from interfield.schema.reviewers import Submission

_ID = ("id", "proposal id", "proposal", "application id", "reference", "ref", "number", "no")
_TITLE = ("title", "proposal title", "project title")
_TEXT = ("text", "abstract", "summary", "project summary", "description", "keywords")
_SHEETS = {".csv", ".tsv", ".xls", ".xlsx", ".ods"}


class _Stated(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, extra="allow")
    id: str = ""
    title: str = ""
    abstract: str = ""
    text: str = ""
    applicants: list[str] | str = ""
    conflicts: list[str] | str = ""


def read_submissions(paths: Iterable[str | PathLike[str]]) -> list[Submission]:
    """A document goes by its file's name, and a row or a line with no id by its number."""
    every = (one for file, _ in files_in(paths) for one in _submissions(file))
    found = list(islice(every, limits.MOST_PROPOSALS + 1))
    if len(found) > limits.MOST_PROPOSALS:
        raise InterfieldError(f"There are more than {limits.MOST_PROPOSALS:,} proposals. Give fewer at once.")
    if not found:
        raise InterfieldError(
            "There is no proposal in that. Give a document, or a sheet with a row for each."
        )
    id, count = Counter(one.id for one in found).most_common(1)[0]
    if count > 1:
        raise InterfieldError(f"{count} proposals go by “{id}”. Give each an id or a file name of its own.")
    return found


def _submissions(file: File) -> Iterator[Submission]:
    suffix = file.path.suffix.lower()
    plain = not (documents.is_pdf(file) or documents.is_word(file) or suffix in documents.UNREAD - _SHEETS)
    if plain and (suffix in (".json", ".jsonl") or json_records.has_key(file.head(), "text")):
        for number, (place, value) in enumerate(json_records.values(file), 1):
            yield _from_json(file, place, value, number)
    elif plain and (suffix in _SHEETS or tables.has_header(file.head().partition("\n")[0], _fits)):
        if not tables.has_header(file.head(), _fits):
            raise file.error("no row names the columns. Head them `id`, `title`, `text` and `applicants`.")
        for number, row in enumerate(tables.rows(file, _fits, typed=True), 1):
            yield _from_row(file, row, number)
    else:
        yield Submission(file.path.stem, documents.text_of(file))


def _fits(header: tables.Header) -> bool:
    return header.has(*_TITLE, *_TEXT)


def _from_json(file: File, place: str, value: object, number: int) -> Submission:
    if isinstance(value, json_records.Broken):
        raise file.error(f"{value.reason}.", place)
    try:
        stated = _Stated.model_validate(without_nulls(value) if isinstance(value, dict) else value)
    except ValidationError as error:
        raise file.error(f"{explain(error)}.", place) from None
    applicants, conflicts = (
        entries_in(given) if isinstance(given, str) else given
        for given in (stated.applicants, stated.conflicts)
    )
    text = _joined(file, place, [stated.title, stated.abstract, stated.text])
    unread = [key for key, given in (stated.model_extra or {}).items() if given]
    return Submission(stated.id or str(number), text, applicants, conflicts, unread=unread)


def _from_row(file: File, row: tables.Row, number: int) -> Submission:
    if row.surplus:
        raise file.error("more cells than the header has. Quote a text that holds a comma.", row.place)
    text = _joined(file, row.place, [row.get(*_TITLE), *map(row.get, _TEXT)])
    id, applicants, conflicts = row.get(*_ID) or str(number), applicants_in(row), conflicts_in(row)
    return Submission(id, text, applicants, conflicts, unread=row.unread())


def _joined(file: File, place: str, parts: list[str]) -> str:
    if not (text := "\n".join(filter(str.strip, parts))):
        raise file.error("the proposal has no text. Give its title or summary.", place)
    return text
