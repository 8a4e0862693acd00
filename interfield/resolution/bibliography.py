"""The bibliography as a pure function of all the records that were loaded, in any order, and corrections."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from interfield.resolution.domains import Domains
from interfield.resolution.duplicates import combine, same_papers, slots, with_sole_aliases
from interfield.resolution.institutions import institutions
from interfield.resolution.namesakes import Namesakes
from interfield.resolution.people import authors_of, personas_of
from interfield.resolution.references import Citations, merge_pages
from interfield.resolution.roster import with_roster
from interfield.schema.records import Author, Bibliography, Corrections, Page, Paper, Person, Source


def merge(
    records: Iterable[Paper], corrections: Corrections | None = None, pages: Iterable[Page] = ()
) -> Bibliography:
    """Merge records into one bibliography: deduplicate papers, identify authors, and resolve references."""
    said = corrections or Corrections()
    same = sorted(((combine(group), group) for group in same_papers(records)), key=lambda pair: pair[0].id)
    papers = with_sole_aliases([paper for paper, _ in same])
    authors, teams = _people(papers, [group for _, group in same], said)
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
    return Bibliography(papers, authors, citations.outside(papers), mentions, merge_pages(pages))


def merge_sources(sources: Iterable[Source], corrections: Corrections | None = None) -> Bibliography:
    distinct = {source.id: source for source in sources}.values()
    records = (record for source in distinct for record in source.records)
    return merge(records, corrections, (page for source in distinct for page in source.pages))


def _people(
    papers: Sequence[Paper], records: Sequence[Sequence[Paper]], said: Corrections
) -> tuple[list[Author], list[tuple[Person, ...]]]:
    """Everybody, and each paper's authors."""
    named = [slots(group) for group in records]
    places = institutions(at for team in named for slot in team for one in slot for at in one.institutions)
    namesakes = Namesakes(papers, personas_of(papers, named, said.people), places)
    people = namesakes.people()
    authors = authors_of(people, papers, lambda name: namesakes.frequency.is_common(name), said.merged_ids)
    authors = with_roster(authors, said.roster)

    teams: list[dict[int, Person]] = [{} for _ in papers]
    for persona, author in zip(people, authors, strict=True):
        person = author.as_named()
        # Someone who is listed twice on a paper keeps their first position.
        for paper, position in dict(sorted(persona.places, reverse=True)).items():
            employers = {places[at] for mention in named[paper][position] for at in mention.institutions}
            teams[paper][position] = (
                replace(person, institutions=tuple(sorted(employers))) if employers else person
            )
    return authors, [tuple(team[position] for position in sorted(team)) for team in teams]
