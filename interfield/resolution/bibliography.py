"""The bibliography as a pure function of all the records that were loaded, in any order, and corrections."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from interfield.resolution.domains import Domains
from interfield.resolution.duplicates import Slot, combine, same_papers, slots, with_sole_aliases
from interfield.resolution.institutions import institutions
from interfield.resolution.namesakes import Namesakes
from interfield.resolution.people import authors_of, personas_of, renamed
from interfield.resolution.references import Citations, merge_pages
from interfield.resolution.roster import with_roster
from interfield.schema.records import (
    Author,
    Bibliography,
    Corrections,
    Institution,
    Page,
    Paper,
    Person,
    Source,
)


def merge(
    records: Iterable[Paper],
    corrections: Corrections | None = None,
    pages: Iterable[Page] = (),
    executor: Executor | None = None,
) -> Bibliography:
    """Merge records into one bibliography: deduplicate papers, identify authors, and resolve references."""
    said = corrections or Corrections()
    same = sorted(((combine(group), group) for group in same_papers(records)), key=lambda pair: pair[0].id)
    papers = with_sole_aliases([paper for paper, _ in same])
    named = [slots(group) for _, group in same]
    places = institutions((person for team in named for slot in team for person in slot), said)
    authors, teams = _people(
        papers, named, {at: whole.as_named() for at, whole in places.items()}, said, executor
    )
    citations, domains = Citations(papers), Domains(papers, said)
    mentions = {
        paper.id: found for paper in papers if paper.works_cited and (found := citations.mentions(paper))
    }
    papers = [
        replace(
            paper,
            title=paper.title or paper.id,
            authors=team,
            domains=domains.of(paper),
            keywords=domains.keywords(paper),
            references=citations.of(paper),
            works_cited=(),
            subjects=(),
        )
        for paper, team in zip(papers, teams, strict=True)
    ]
    authors.sort(key=lambda author: author.id)
    employers = {at.id for team in teams for person in team for at in person.institutions}
    organisations = sorted({one for one in places.values() if one.id in employers}, key=lambda one: one.id)
    return Bibliography(
        papers, authors, citations.outside(papers), mentions, merge_pages(pages), organisations
    )


def merge_sources(
    sources: Iterable[Source], corrections: Corrections | None = None, executor: Executor | None = None
) -> Bibliography:
    distinct = {source.id: source for source in sources}.values()
    records = (record for source in distinct for record in source.records)
    return merge(records, corrections, (page for source in distinct for page in source.pages), executor)


def _people(
    papers: Sequence[Paper],
    named: list[list[Slot]],
    places: dict[Institution, Institution],
    said: Corrections,
    executor: Executor | None,
) -> tuple[list[Author], list[tuple[Person, ...]]]:
    """Everybody, and each paper's authors."""
    namesakes = Namesakes(papers, personas_of(papers, named, said.people), places)
    people = namesakes.people(executor)
    authors = authors_of(people, papers, lambda name: namesakes.frequency.is_common(name), said.merged_ids)
    authors = with_roster([renamed(author, said.author_names) for author in authors], said)

    teams: list[list[Person | None]] = [[None] * len(team) for team in named]
    for persona, author in zip(people, authors, strict=True):
        person, latest = author.as_named(), None
        for paper, position in sorted(persona.places):
            if paper == latest:  # Someone who is listed twice on a paper keeps their first position.
                continue
            latest, mentions = paper, named[paper][position]
            employers = places and {places[at] for mention in mentions for at in mention.institutions}
            teams[paper][position] = (
                replace(person, institutions=tuple(sorted(employers))) if employers else person
            )
    return authors, [tuple(filter(None, team)) for team in teams]
