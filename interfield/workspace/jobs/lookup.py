"""One person, topic or paper, read from the graph as a snapshot has it."""

from collections.abc import Iterable
from dataclasses import replace

from interfield import limits
from interfield.errors import InterfieldError, NotFoundError, NotReadyError
from interfield.graph.state import UNFINISHED
from interfield.models.arrays import place_of
from interfield.schema.answers import Reason, Topic
from interfield.schema.details import (
    Captions,
    Career,
    Meeting,
    ModelSummary,
    Name,
    Overview,
    PaperDetails,
    Post,
    Specialist,
    Tie,
    TopicDetails,
    TopicSummary,
    Work,
)
from interfield.schema.links import LabelledLink
from interfield.schema.reports import LoadedFile
from interfield.text.sentences import sentence_of
from interfield.workspace.store.snapshot import Snapshot

_LISTED = 12


def career(now: Snapshot, name_or_id: str) -> Career:
    profile = now.directory.profile(now.directory.author(name_or_id))
    rows = now.read("look/career", id=profile.id, largest_team=limits.LARGEST_TEAM)
    if not rows:
        raise NotReadyError(UNFINISHED)
    orcid, email, posts, works, interests, ties = rows[0]
    return Career(
        **vars(profile) | {"email": email},
        orcid=orcid,
        institutions=[Post(**post) for post in posts],
        works=[Work(**work) for work in works],
        interests=[Topic(**topic) for topic in interests],
        coauthors=[Tie(**tie) for tie in ties],
    )


def topics(now: Snapshot, domain: str | None) -> list[TopicSummary]:
    now.require_model()
    return [
        TopicSummary(**row)
        for row in now.read("look/topics", domain=_domain(now, domain) if domain else None)
    ]


def topic(now: Snapshot, id: str) -> TopicDetails:
    now.require_model()
    rows = now.read("look/topic", id=id, top=_LISTED)
    if not rows:
        raise NotFoundError(f"No topic has the id {id!r}. Topics change when a model is trained.")
    summary, experts, works, aligned = rows[0]
    return TopicDetails(
        **summary,
        experts=[Specialist(**expert) for expert in experts],
        works=[Work(**work) for work in works],
        aligned=[Topic(**other) for other in aligned],
    )


def meetings(now: Snapshot, domain: str, other: str, top: int) -> list[Meeting]:
    now.require_model()
    rows = now.read("look/meetings", domain=_domain(now, domain), other=_domain(now, other), top=top)
    return [Meeting(*row) for row in rows]


def paper(now: Snapshot, id: str) -> PaperDetails:
    rows = now.read("look/paper", id=id) or now.read("look/paper", id=_merged_into(now, id))
    if not rows:
        raise NotFoundError(f"No paper has the id {id!r}.")
    fields, authors, about = rows[0]
    return PaperDetails(**fields, authors=[Name(**a) for a in authors], topics=[Topic(**t) for t in about])


def links(
    now: Snapshot, source: str | None, target: str | None, limit: int, offset: int
) -> list[LabelledLink]:
    if not (source or target):
        raise InterfieldError("Give the id of a source, of a target, or both.")
    ends = {"source": source or None, "target": target or None}
    rows = now.read("look/links", **ends, limit=limit, offset=offset)
    if not rows and not offset:
        ends = {end: id and _merged_into(now, id) for end, id in ends.items()}
        rows = now.read("look/links", **ends, limit=limit, offset=offset)
    return [replace(LabelledLink(**row), sentence=sentence_of(row["sentence"])) for row in rows]


def overview(now: Snapshot) -> Overview:
    citations, trained_at = now.read("look/overview")[0]
    files = [LoadedFile(**row) for row in now.read("read/sources")]
    if not now.state.revision:
        return Overview(0, 0, citations, None, None, 0, 0, files, None)
    corpus, model = now.corpus, None
    if now.state.model:
        checks = {name: ranker.check for name, ranker in vars(now.model.rankers).items()}
        topics = len(now.model.topic_ids)
        model = ModelSummary(now.state.model, trained_at, topics, now.state.model_is_current, checks)
    years = corpus.years[corpus.years > 0]
    first, last = (int(years.min()), int(years.max())) if len(years) else (None, None)
    papers, authors, staff = len(corpus.paper_ids), len(corpus.author_ids), len(corpus.staff.authors)
    return Overview(papers, authors, citations, first, last, staff, len(corpus.posts.ids), files, model)


def captions(now: Snapshot, reasons: Iterable[Reason]) -> Captions:
    corpus, found = now.corpus, Captions({}, {}, {})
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


def _domain(now: Snapshot, name: str) -> str:
    return now.corpus.domain_names[now.directory.domain(name)]


def _merged_into(now: Snapshot, id: str) -> str:
    """Looking through every paper's aliases is slow, so it is done only for an id that is no paper's."""
    if now.state.revision and place_of(id, now.corpus.paper_ids) is not None:
        return id
    return next((str(row["id"]) for row in now.read("look/paper_alias", id=id)), id)
