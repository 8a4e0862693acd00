"""The report of an update: what is new since the last one, and what is left of it after later changes."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import Any

import numpy as np

from interfield.corpus.arrays import Indices, Mask, place_of
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.fields.bridges.news import new_bridges, newcomers
from interfield.graph.update_store import REPORT, SEEN, Seen
from interfield.schema.answers import Collaborator
from interfield.schema.updates import UpdateReport
from interfield.workspace.store.snapshot import Snapshot
from interfield.workspace.store.training_data import present_names

_PEOPLE_LISTED = 20


def digests_of(corpus: Corpus) -> Indices:
    """Return two rows, with a column for each paper: the digest of its id, and that of its text."""
    ids = b"".join(blake2b(id.encode(), digest_size=8).digest() for id in corpus.paper_ids)
    return np.array([np.frombuffer(ids, "<i8"), corpus.text_keys])


def seen_in(corpus: Corpus, domain_names: Mapping[str, str]) -> Seen:
    """Record the corpus's fields and papers, for the next update to compare with."""
    return Seen(list(corpus.domain_names), digests_of(corpus).ravel().tolist(), dict(domain_names))


def fields_seen(seen: Seen, domain_names: Mapping[str, str], present: Collection[str]) -> set[str]:
    """Return the fields that the last update saw, under the names that they have now."""
    then = domain_names if seen.domain_names is None else seen.domain_names
    return set(present_names(seen.fields, then, domain_names, present).values())


def news_in(directory: Directory, new: Mask) -> dict[str, Any]:
    """Return the part of an ``UpdateReport`` on the new papers: their number, new people and new bridges."""
    people = newcomers(directory.corpus, new)
    return {
        "new_papers": int(new.sum()),
        "new_people": len(people),
        "people": list(map(directory.profile, people[:_PEOPLE_LISTED].tolist())),
        "bridges": new_bridges(directory, new),
    }


def still_there(seen: Seen, digests: Indices) -> Mask:
    """Return whether each of the last report's new papers has its id or its text among these digests."""
    return np.isin(np.array(seen.reported, np.int64).reshape(-1, 2), digests).sum(axis=1) > 0


def last(now: Snapshot) -> UpdateReport | None:
    """Return the last report, without the papers and people that have been removed since."""
    database = now.connection.database
    report, seen = REPORT.read(database), SEEN.read(database)
    if not (report and seen and now.state.revision):
        return None
    corpus, digests = now.corpus, digests_of(now.corpus)
    if still_there(seen, digests).all() and all(_still_loaded(report, now.directory)):
        return report
    new = np.isin(digests, seen.reported).sum(axis=0) > 0
    if not new.any():
        return None
    names = (
        replace(
            news, people=[one for one in news.people if all(_still_loaded_with_reasons(one, now.directory))]
        )
        for news in report.questions
    )
    return replace(
        report,
        **news_in(now.directory, new),
        fields_added=[name for name in report.fields_added if name in corpus.domain_names],
        fields_removed=[name for name in report.fields_removed if name not in corpus.domain_names],
        questions=[news for news in names if news.people],
    )


def _still_loaded(report: UpdateReport, directory: Directory) -> Iterator[bool]:
    """Yield whether each person and paper that a report names is still there."""
    for person in (*report.people, *(one for bridge in report.bridges for one in bridge.people)):
        yield _may_be_named(person.id, directory)
    for bridge in report.bridges:
        yield place_of(bridge.paper, directory.corpus.paper_ids) is not None
    for news in report.questions:
        for named in news.people:
            yield from _still_loaded_with_reasons(named, directory)


def _may_be_named(id: str, directory: Directory) -> bool:
    return any(at not in directory.corpus.stated.unnamed for at in directory.with_id(id))


def _still_loaded_with_reasons(person: Collaborator, directory: Directory) -> Iterator[bool]:
    yield _may_be_named(person.id, directory)
    for reason in person.reasons:
        yield from (_may_be_named(id, directory) for id in reason.authors[1:-1])
        yield from (place_of(paper, directory.corpus.paper_ids) is not None for paper in reason.papers)
