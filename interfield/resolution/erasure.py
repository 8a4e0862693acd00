"""Erasing a person from records, and recognising them in later loads without storing their name.

What is kept of them is a set of digests: of their ids and e-mail, of their name on each of their papers, and
of their name alone if nobody else is likely to bear it.
"""

from collections.abc import Iterator
from dataclasses import replace

from interfield.resolution.name_frequency import NameFrequency
from interfield.resolution.people import ids_of
from interfield.schema.records import Author, Bibliography, Member, Paper, Person, Source, is_made, namespace
from interfield.text.folding import short_digest, title_key
from interfield.text.names import name_of


def marks_of(author: Author, bibliography: Bibliography) -> list[str]:
    name, ids = name_of(Person(author.name)), [author.id, *author.aliases]
    others = [name_of(Person(other.name)) for other in bibliography.authors if other is not author]
    frequency, near = NameFrequency([name, *others]), [other for other in others if other.block == name.block]
    slugs = {name_of(Person(text)).slug for text in (author.name, *author.names)}
    slugs |= {id.removeprefix("name:").partition("~")[0] for id in ids if is_made(id)}

    marks: list[tuple[str, ...]] = [("id", id) for id in ids]
    marks += [("namespace", namespace(id)) for id in ids if not is_made(id)]
    marks += [("id", author.email)] * bool(author.email)
    for own in (name_of(Person(text)) for text in (author.name, *author.names)):
        rare = not frequency.is_common(own) and not any(other.fits(own) for other in others)
        marks += [("name", own.slug)] * (rare and (own == name or not own.initials_only))
    if not near and not frequency.is_common(name._replace(given=tuple(word[0] for word in name.given[:1]))):
        marks.append(("initials", name.block))
    for paper in bibliography.papers:
        if any(person.id == author.id for person in paper.authors):
            alone = sum(name_of(person).block == name.block for person in paper.authors) == 1
            marks += [(key, form) for key in _keys(paper) for form in [*slugs, *[name.block] * alone]]
    return sorted({short_digest(*mark) for mark in marks})


def without(forgotten: dict[str, list[str]], source: Source) -> Source:
    """Return the source without the forgotten people, and without the papers that they wrote alone."""
    if not forgotten:
        return source
    everyone = [frozenset(marks) for marks in forgotten.values()]
    records = []
    for record in source.records:
        kept = tuple(person for person in record.authors if not _is_among(person, record, everyone))
        if kept or not record.authors:
            records.append(replace(record, authors=kept))
    return replace(source, records=records)


def is_forgotten(forgotten: dict[str, list[str]], member: Member) -> bool:
    person = Person(member.name, orcid=member.orcid, email=member.email)
    everyone = [frozenset(marks) for marks in forgotten.values()]
    ids = {short_digest("id", prefix + member.id) for prefix in ("", "openalex:", "scopus:")}
    return _is_among(person, Paper("", ()), everyone) or any(ids & marks for marks in everyone)


def _is_among(person: Person, record: Paper, everyone: list[frozenset[str]]) -> bool:
    name = name_of(person)
    sure = [("id", id) for id in (*ids_of([person]), person.email) if id]
    sure += [(key, form) for key in _keys(record) for form in (name.slug, name.block)]
    likely = [("name", name.slug), *[("initials", name.block)] * name.initials_only]
    surely, probably = ({short_digest(*mark) for mark in marks} for marks in (sure, likely))
    other_ids = {short_digest("namespace", namespace(id)) for id in ids_of([person])}
    return any(surely & marks or (probably & marks and not other_ids & marks) for marks in everyone)


def _keys(paper: Paper) -> Iterator[str]:
    yield f"title:{title_key(paper.title)}"
    yield from filter(None, [paper.id, paper.doi and f"doi:{paper.doi}", *paper.aliases])
