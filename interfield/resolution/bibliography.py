"""The bibliography as a pure function of all the records that were loaded, in any order, and corrections."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from interfield.resolution.disjoint_sets import Exports
from interfield.resolution.domains import with_domains
from interfield.resolution.duplicates import Slot, combine, same_papers, slots, with_sole_aliases
from interfield.resolution.institutions import institutions, without_streets
from interfield.resolution.namesakes import Namesakes
from interfield.resolution.people import Persona, authors_of, personas_of, renamed
from interfield.resolution.records import in_order_of_merging
from interfield.resolution.references import Citations, merge_pages
from interfield.resolution.retractions import retractions
from interfield.resolution.roster import with_roster
from interfield.resolution.shared_ids import SharedIds
from interfield.schema.records import (
    Author,
    Bibliography,
    Corrections,
    IdRegister,
    Institution,
    Page,
    Paper,
    Person,
    Source,
)
from interfield.text.names import names_a_person
from interfield.text.retractions import marked


def merge(
    records: Iterable[Paper], corrections: Corrections | None = None, register: IdRegister | None = None
) -> Bibliography:
    """Merge records as if they were one file's."""
    return merge_sources([Source("", "", list(records))], corrections, register)


def merge_sources(
    sources: Iterable[Source],
    corrections: Corrections | None = None,
    register: IdRegister | None = None,
) -> Bibliography:
    """Merge files into one bibliography: deduplicate papers, identify authors, and resolve references.

    The order of the files and the ``register`` decide how some ids are spelt, but never who is who.
    """
    said = corrections or Corrections()
    return with_domains(identified(deduplicated(sources, said, register or IdRegister()), said), said)


class Deduplicated(NamedTuple):
    """The first stage of merging: which records are one paper."""

    papers: list[Paper]
    """Each combines its records, and still describes its authors and references as they do."""
    records: list[list[Paper]]
    exported_people: Exports
    pages: list[Page]
    register: IdRegister

    def papers_to_encode(self) -> list[Paper]:
        """Return the papers in the order, and with the words, that they will have with no corrections."""
        titled = sorted(_with_retractions(self.papers), key=attrgetter("id"))
        return with_domains(Bibliography(titled, []), Corrections()).papers


def deduplicated(sources: Iterable[Source], said: Corrections, register: IdRegister) -> Deduplicated:
    files = {source.id: source for source in sources if source.id not in said.replaced_files}.values()
    deleted = {id for source in files for id in source.deleted}
    kept = [[record for record in source.records if record.id not in deleted] for source in files]
    shared = SharedIds(kept, register.keepers)
    exported_papers, exported_people = _exports(records := shared.files())
    groups = same_papers(chain.from_iterable(records), exported_papers)
    same = sorted(
        ((combine(group), group) for group in groups), key=lambda pair: in_order_of_merging(pair[0])
    )
    return Deduplicated(
        with_sole_aliases([paper for paper, _ in same]),
        [group for _, group in same],
        exported_people,
        merge_pages(page for source in files for page in source.pages),
        replace(register, keepers=shared.keepers),
    )


def identified(distinct: Deduplicated, said: Corrections) -> Bibliography:
    """Identify authors, institutions and cited works. The papers still have their subjects."""
    papers, records, exported_people, pages, register = distinct
    citations = Citations(papers)
    named = list(map(_authors, records))
    places = institutions((person for team in named for slot in team for person in slot), said)
    as_named = {at: whole.as_named() for at, whole in places.items()}

    namesakes = Namesakes(papers, personas_of(papers, named, said.people), as_named, exported_people)
    people = namesakes.people()
    authors, register = authors_of(
        people, papers, lambda name: namesakes.frequency.is_common(name), said.merged_ids, register
    )
    authors = [renamed(author, said.author_names) for author in authors]
    if said.roster:
        bylines = _teams(people, authors, named, as_named)
        authors = with_roster(authors, said, lambda _: bylines)
    teams = _teams(people, authors, named, as_named)

    mentions = {paper.id: found for at, paper in enumerate(papers) if (found := citations.mentions(at))}
    papers = [
        replace(
            paper,
            authors=team,
            references=citations.of(at),
            works_cited=(),
            merged=False,
            guessed=False,
        )
        for at, (paper, team) in enumerate(zip(_with_retractions(papers), teams, strict=True))
    ]
    papers.sort(key=lambda paper: paper.id)
    authors.sort(key=lambda author: author.id)
    employers = {at.id for team in teams for person in team for at in person.institutions}
    organisations = sorted({one for one in places.values() if one.id in employers}, key=lambda one: one.id)
    return Bibliography(papers, authors, citations.outside, mentions, pages, organisations, register)


def _with_retractions(papers: Sequence[Paper]) -> Iterator[Paper]:
    """Mark the papers that are retracted, and give the untitled their ids as titles."""
    for paper, retraction in zip(papers, retractions(papers), strict=True):
        yield replace(paper, title=marked(paper.title or paper.id, retraction), retraction=retraction)


def _authors(records: Sequence[Paper]) -> list[Slot]:
    """An earlier release may have stored a group as an author, or a street as an institution."""
    people = (slot for slot in slots(records) if slot[0].id or names_a_person(slot[0]))
    return [tuple(map(without_streets, slot)) for slot in people]


def _exports(files: Iterable[Sequence[Paper]]) -> tuple[Exports, Exports]:
    """For the ids of papers, and for those of people, the exports that have them."""
    papers, people = defaultdict(set), defaultdict(set)
    for place, file in enumerate(files):
        for record in (record for record in file if record.merged):
            papers[record.id].add(place)
            for person in record.authors:
                people[person.id].add(place)
    return papers, people


def _teams(
    people: Sequence[Persona],
    authors: Sequence[Author],
    named: list[list[Slot]],
    places: dict[Institution, Institution],
) -> list[tuple[Person, ...]]:
    """Each paper's authors, with where they worked on it."""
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
    return [tuple(filter(None, team)) for team in teams]
