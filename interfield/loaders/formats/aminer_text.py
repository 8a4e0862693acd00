"""AMiner's citation network as text: a line a field, marked ``#*``, ``#@``, ``#t`` and so on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from interfield.io.files import File, Gauge
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.values import abstract_in, plain, prefixed
from interfield.schema.records import Paper, Person

SHAPE = "AMiner's text, with lines that begin #* for the title and #@ for the authors"
EXPORT_HINT = "AMiner's text has no author ids. Versions 11 and later of its citation network, in JSON, do."

_FIELD = re.compile(r"\s*#(index|year|conf|citation|arnetid|[*@tco%!])(.*)")
_SHORT_MARKS = {"year": "t", "conf": "c"}
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")

_Record = dict[str, list[list[str]]]
"""The lines of each value of each mark."""


def recognises(head: str) -> bool:
    return all(re.search(rf"^[ \t]*#{mark}", head, re.MULTILINE) for mark in (r"\*", "(?:@|index)"))


def read(file: File) -> Iterator[Entry]:
    for number, record in _records(file):
        yield _entry(f"line {number}", record)


def _records(file: File) -> Iterator[tuple[int, _Record]]:
    """A record ends where the next begins: at a second title or id, or one that follows a blank line."""
    record: _Record = defaultdict(list)
    start, mark, after_blank, gauge = 0, "", False, Gauge()
    for number, line in enumerate(file.lines(gauge), 1):
        if field := _FIELD.match(line):
            mark = _SHORT_MARKS.get(field[1], field[1])
            if mark in ("*", "index") and (mark in record or (after_blank and len(record) > 1)):
                yield start, record
                record = defaultdict(list)
                gauge.reset()
            start = start if record else number
            record[mark].append([field[2].strip()])
        elif not line.strip():
            after_blank = True
            continue
        elif mark in ("*", "@", "!") and not after_blank:
            record[mark][-1].append(line.strip())
        after_blank = False
    if start and "index" not in record and not line.endswith("\n") and len(record) < 3:
        raise file.error("the file is cut off. Download it again.", f"line {number}")
    if record:
        yield start, record


def _entry(place: str, record: _Record) -> Entry:
    one = defaultdict(str, {mark: " ".join(values[0]) for mark, values in record.items()})
    authors = _people(one["@"], one["o"])
    if not re.fullmatch(r"(?:\d{1,4}|-1)?", one["t"]):
        return Entry(place, "the year is not one of four digits", len(authors))
    paper = Paper(
        id=prefixed("aminer", one["index"]),
        title=plain(one["*"]),
        authors=authors,
        abstract=abstract_in(one["!"]),
        year=int(one["t"]) if one["t"].isdecimal() else None,
        venue=plain(one["c"]),
        cited_by=int(one["citation"]) if re.fullmatch(r"\d{1,9}", one["citation"]) else None,
        references=tuple(prefixed("aminer", id) for id, *_ in record["%"]),
    )
    return Entry(place, paper)


def _people(names: str, addresses: str) -> tuple[Person, ...]:
    """Some releases part the names with semicolons, and the others with commas."""
    names = plain(names)
    people: list[Person] = []
    for name in filter(None, map(str.strip, names.split(";" if ";" in names else ","))):
        if people and _SUFFIX.fullmatch(name):
            name = f"{people.pop().name} {name}"
        people.append(Person(name))
    places = [address.strip(" -") for address in plain(addresses).split(";")]
    if len(places) != len(people):
        return tuple(people)
    return tuple(
        replace(person, institutions=institutions_in(place)[:1]) if place else person
        for person, place in zip(people, places, strict=True)
    )
