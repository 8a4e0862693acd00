"""Looking up people, topics, papers and links by the names and ids that a user gives."""

from collections.abc import Iterable
from dataclasses import replace

from interfield.answers.papers import find_papers
from interfield.corpus.arrays import place_of
from interfield.errors import Cure, InterfieldError, NotFoundError, Notice, NotReadyError
from interfield.graph.lookup import Lookup
from interfield.graph.model_store import read_model
from interfield.graph.source_store import list_sources, read_corrections
from interfield.graph.state import UNFINISHED
from interfield.models.encoder.language import main_language
from interfield.schema import details
from interfield.schema.answers import Profile, Reason
from interfield.schema.details import Captions, ModelSummary, Overview, Work
from interfield.schema.links import LabelledLink
from interfield.schema.papers import FoundPapers, PaperQuery
from interfield.schema.records import DEMO, WITHOUT_PAPERS
from interfield.workspace.store.snapshot import Snapshot

_DEMO_NOTICE = Notice("This is the demo. Its people and papers are made up.", Cure.REPLACE_DEMO)


def profile(now: Snapshot, name_or_id: str) -> Profile:
    """Someone on the roster who has neither a paper nor interests is found by their id alone."""
    if name_or_id.startswith(WITHOUT_PAPERS) and not now.people.with_id(name_or_id):
        from interfield.workspace.operations import roster

        for one in roster.listed(now):
            if one.id == name_or_id:
                return Profile(
                    one.id,
                    one.name,
                    [],
                    0,
                    None,
                    "",
                    [],
                    one.department,
                    one.rank,
                    one.email,
                    orcid=one.orcid,
                )
    return now.people.profile(now.people.author(name_or_id))


def career(now: Snapshot, name_or_id: str) -> details.Career:
    person = profile(now, name_or_id)
    unpublished = details.Career(**vars(person), institutions=[], works=[], interests=[], coauthors=[])
    if found := _graph(now).career(person) if person.papers else unpublished:
        return replace(found, named=person.id not in _unnamed(now))
    raise NotReadyError(UNFINISHED)


def _unnamed(now: Snapshot) -> set[str]:
    return {one.id for one in now.statements if not one.named}


def topics(now: Snapshot, domain: str | None) -> list[details.TopicSummary]:
    now.require_model()
    return _graph(now).topics(_domain(now, domain) if domain else None)


def topic(now: Snapshot, id: str) -> details.TopicDetails:
    now.require_model()
    if found := _graph(now).topic(id):
        return replace(found, experts=[one for one in found.experts if one.id not in _unnamed(now)])
    raise NotFoundError(
        f"No topic has the id {id!r}. If one had, it was gone when the model was trained again."
    )


def meetings(now: Snapshot, domain: str, other: str, top: int) -> list[details.Meeting]:
    now.require_model()
    return _graph(now).meetings(_domain(now, domain), _domain(now, other), top)


def paper(now: Snapshot, id: str) -> details.PaperDetails:
    if found := _graph(now).paper(id) or _graph(now).paper(_merged_into(now, id)):
        return found
    raise NotFoundError(f"No paper has the id {id!r}.")


def papers(now: Snapshot, query: PaperQuery) -> FoundPapers:
    """The graph has what the arrays lack: each paper's DOI, and the order of its authors."""
    found = find_papers(now.people, now.search, query, now.state.notices)
    stored = (paper(now, one.id) for one in found.papers)
    both = zip(found.papers, stored, strict=True)
    return replace(found, papers=[replace(one, doi=its.doi, authors=its.authors) for one, its in both])


def links(
    now: Snapshot, source: str | None, target: str | None, limit: int, offset: int
) -> list[LabelledLink]:
    if not (source or target):
        raise InterfieldError("Give the id of a source, of a target, or both.")
    if (found := _graph(now).links(source or None, target or None, limit, offset)) or offset:
        return found
    source, target = (_merged_into(now, id) if id else None for id in (source, target))
    return _graph(now).links(source, target, limit, offset)


def overview(now: Snapshot) -> Overview:
    """Summarise what is loaded. All totals come from one revision, even while a load writes the next."""
    pages, trained_at = _graph(now).overview()
    files = list_sources(now.connection.database)
    try:
        corpus, model = now.corpus, None
    except NotReadyError:
        return Overview(0, 0, 0, None, None, 0, 0, files, None, pages * bool(files))
    if now.state.model:
        checks = {name: ranker.check for name, ranker in vars(now.model.rankers).items()}
        topics = len(now.model.topic_ids)
        model = ModelSummary(now.state.model, trained_at, topics, now.state.model_is_current, checks)
    years = corpus.years[corpus.years > 0]
    first, last = (int(years.min()), int(years.max())) if len(years) else (None, None)
    papers, authors, staff = len(corpus.paper_ids), len(corpus.author_ids), len(corpus.staff.authors)
    places, unplaced = len(corpus.posts.ids), int((corpus.domains.count_nonzero(axis=1) == 0).sum())
    return Overview(
        papers,
        authors,
        int(corpus.reference_counts.sum()),
        first,
        last,
        staff,
        places,
        files,
        model,
        pages,
        unplaced,
        main_language(corpus) or "English",
    )


def methods(now: Snapshot) -> str:
    from interfield.exports.methods import methods

    database, fields = now.connection.database, len(now.corpus.domain_names)
    stored = read_model(database, now.state.model, kinds=()) if now.state.model else None
    said = read_corrections(database)
    return methods(overview(now), fields, bool(said.regrouped), stored.settings if stored else {})


def notices(now: Snapshot) -> list[str]:
    demo = any(file.id == DEMO for file in list_sources(now.connection.database))
    return [_DEMO_NOTICE] * demo + now.state.notices


def captions(now: Snapshot, reasons: Iterable[Reason]) -> Captions:
    corpus, found = now.people.corpus, Captions({}, {}, {})
    for reason in reasons:
        for id in reason.authors:
            if (author := place_of(id, corpus.author_ids)) is not None:
                found.authors[id] = corpus.author_names[author]
        for id in reason.papers:
            if (at := place_of(id, corpus.paper_ids)) is not None:
                found.papers[id] = Work(id, corpus.titles[at], int(corpus.years[at]) or None)
        for id in reason.topics:
            if id in now.model.topic_ids:
                found.topics[id] = now.model.topic_labels[now.model.topic_ids.index(id)]
    return found


def _graph(now: Snapshot) -> Lookup:
    return Lookup(now.connection.database, now.state.model)


def _domain(now: Snapshot, name: str) -> str:
    return now.corpus.domain_names[now.directory.domain(name)]


def _merged_into(now: Snapshot, id: str) -> str:
    """Return the id of the paper that has this id as an alias, or else the id itself.

    Searching the aliases is slow, so it is skipped if a paper has the id as its own.
    """
    if now.state.revision and place_of(id, now.corpus.paper_ids) is not None:
        return id
    return _graph(now).paper_with_alias(id) or id
