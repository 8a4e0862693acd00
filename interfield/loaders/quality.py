"""What the loaded files lack, and advice on exporting it."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from interfield import limits
from interfield.errors import Cure, Notice, preceded
from interfield.loaders.reading import FORMATS, ParsedFile
from interfield.schema.records import Bibliography, Paper, Person, is_made
from interfield.schema.reports import Quality
from interfield.text.names import name_of

_WANTED: dict[str, Callable[[Paper], object]] = {
    "abstracts": lambda paper: paper.abstract,
    "years": lambda paper: paper.year,
    "references": lambda paper: paper.references or paper.works_cited,
    "institutions": lambda paper: any(person.institutions for person in paper.authors),
    "full names or author ids": lambda paper: any(
        p.id or not name_of(p).initials_only for p in paper.authors[:1]
    ),
}
_SCARCE = 0.2
_MANY_DOMAINS, _TORN = 10, 1 / 3
_FILES_NAMED = 3
_PLACES_NAMED = 8


def quality_of(merged: Bibliography) -> Quality:
    """Count how many papers have an abstract, a year and so on, for the report on a load."""
    papers, standing = merged.papers, {paper.id: paper for paper in merged.papers if not paper.retraction}
    unidentified = (Person(author.name) for author in merged.authors if is_made(author.id))
    return Quality(
        with_abstract=sum(bool(paper.abstract) for paper in standing.values()),
        with_year=sum(bool(paper.year) for paper in papers),
        with_domain=sum(bool(paper.domains) for paper in papers),
        with_references=sum(bool(paper.references) for paper in papers),
        references=sum(len(paper.references) for paper in papers),
        resolved_references=sum(id in standing for paper in standing.values() for id in paper.references),
        initials_only=sum(name_of(person).initials_only for person in unidentified),
        huge_teams=sum(len(paper.authors) > limits.LARGEST_TEAM for paper in papers),
        retracted=len(papers) - len(standing),
    )


def advice(readings: Sequence[ParsedFile], quality: Quality, merged: Bibliography) -> list[str]:
    """List what is worth doing after a load, in the order of how much it would improve the answers."""
    by_format: dict[str, list[ParsedFile]] = defaultdict(list)
    for reading in readings:
        by_format[reading.format].append(reading)
    lines: list[str] = [preceded(f"{one.source.name}:", _garbled(one)) for one in readings if one.garbled]
    minor: list[str] = []
    for format, same in by_format.items():
        if lacking := _lacking([record for reading in same for record in reading.source.records]):
            names = ", ".join(reading.source.name for reading in same[:_FILES_NAMED])
            names += f" and {len(same) - _FILES_NAMED} more" * (len(same) > _FILES_NAMED)
            lack = f"{names}: few records or none have {', '.join(lacking)}."
            (lines if "abstracts" in lacking else minor).append(preceded(lack, FORMATS[format].EXPORT_HINT))
    if quality.with_domain < (papers := len(merged.papers)):
        lines.append(Notice(f"Papers in no field: {papers - quality.with_domain:,}.", Cure.ASSIGN_DOMAINS))
    if any(record.subjects and not record.domains for r in readings for record in r.source.records):
        lines += _split_communities(merged)
    if quality.initials_only:
        cause = f"People known only by their initials, who may be mixed up: {quality.initials_only:,}."
        minor.append(Notice(cause, Cure.REVIEW_AUTHORS))
    return lines + minor + [f"{one.source.name}: {_deletions(one)}" for one in readings if one.source.deleted]


def _split_communities(bibliography: Bibliography) -> list[str]:
    domains: dict[str, list[set[str]]] = defaultdict(list)
    for paper in (paper for paper in bibliography.papers if paper.domains):
        for person in paper.authors:
            domains[person.id].append(set(paper.domains))
    torn = [not set.intersection(*own) for own in domains.values() if len(own) > 1]
    count = len({name for paper in bibliography.papers for name in paper.domains})
    if count < _MANY_DOMAINS or sum(torn) <= _TORN * len(torn):
        return []
    cause = (
        f"The exports' subjects make {count} fields, and {sum(torn) / len(torn):.0%} of the people with "
        "several papers have them in different ones. So “another field” may be the next lab."
    )
    return [Notice(cause, Cure.REGROUP)]


def notes_on(reading: ParsedFile) -> list[str]:
    """One file's report, to be kept with its records."""
    places: dict[str, list[str]] = defaultdict(list)
    for record in reading.skipped:
        places[record.reason].append(record.place)
    notes = [f"Read as {reading.format}.", *reading.source.notes]
    notes += [_deletions(reading)] if reading.source.deleted else []
    notes += [str(_garbled(reading))] if reading.garbled else []
    notes += [f"Columns or tags that Interfield does not use: {', '.join(reading.unused)}."] * bool(
        reading.unused
    )
    for reason, found in places.items():
        more = f" and {len(found) - _PLACES_NAMED:,} more" * (len(found) > _PLACES_NAMED)
        notes.append(f"Skipped, {reason}: {', '.join(found[:_PLACES_NAMED])}{more}.")
    if lacking := _lacking(reading.source.records):
        lack = f"Few records or none have {', '.join(lacking)}."
        notes.append(str(preceded(lack, FORMATS[reading.format].EXPORT_HINT)))
    return notes


def _deletions(reading: ParsedFile) -> str:
    return (
        f"Records that PubMed has deleted, and that no file now brings in: {len(reading.source.deleted):,}."
    )


def _garbled(reading: ParsedFile) -> Notice:
    names = "; ".join(reading.garbled[:_FILES_NAMED])
    return Notice(f"It was read as Windows-1252, and some names look wrong: {names}.", Cure.NAME_ENCODING)


def _lacking(records: Sequence[Paper]) -> list[str]:
    enough = _SCARCE * len(records)
    return [what for what, has in _WANTED.items() if sum(map(bool, map(has, records))) < enough]
