"""When a part of a bibliography can be merged without the rest.

Matching by name or title weighs evidence from all papers, such as how common a name is, and so do the
choices of institutions and subjects. Then only a whole merge gives the right result. But where every paper
and every person has an id of one source, a record affects only its paper, its people and those that cite it.
"""

from collections.abc import Iterable
from dataclasses import replace

from interfield.resolution.double_entries import INDEXING_TWICE
from interfield.resolution.retractions import may_be_notice
from interfield.schema.records import Corrections, Paper, Source, is_made, namespace


def id_scheme(sources: Iterable[Source], said: Corrections) -> str | None:
    """Name the namespaces of papers and of people, if their ids settle everything."""
    papers, people = dict[str, str](), dict[str, str]()
    if said.roster or said.regrouped:
        return None
    for source in sources:
        if source.pages or source.deleted or not all(map(_is_keyed, source.records)):
            return None
        papers |= {namespace(record.id): record.id for record in source.records}
        people |= {namespace(id): id for id in {one.id for paper in source.records for one in paper.authors}}
    # One person may have two ResearcherIDs.
    if len(papers) != 1 or len(people) != 1 or "researcherid" in people or any(map(is_made, people.values())):
        return None
    if not papers.keys().isdisjoint(INDEXING_TWICE):
        return None
    return f"{next(iter(papers))}/{next(iter(people))}"


def differ_only_in_people(before: Corrections, after: Corrections) -> bool:
    """Whether the corrections that changed are merges, splits, names and statements of people."""
    personal = {
        key: getattr(after, key) for key in ("people", "merged_ids", "author_names", "statements", "history")
    }
    return replace(before, **personal) == after


def _is_keyed(record: Paper) -> bool:
    return (
        bool(record.id and record.authors)
        and not (record.aliases or record.works_cited or record.subjects or may_be_notice(record))
        and not any(cited.startswith("doi:") for cited in record.references)
        and all(one.id and not (one.orcid or one.aliases or one.institutions) for one in record.authors)
    )
