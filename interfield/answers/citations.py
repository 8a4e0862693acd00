"""Reasons from labelled citations: who builds on whom, with the citing sentence."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from interfield.answers.introductions import title
from interfield.corpus.arrays import Indices, place_of, row
from interfield.corpus.corpus import Corpus
from interfield.models.ranker.context import Context
from interfield.schema.answers import Reason
from interfield.schema.records import MARK
from interfield.text.sentences import sentence_of

_VERBS = {"drill_down": "builds on", "similar": "compares with", "other": "cites"}
"""The wording of each link category, in order of preference. A user's own category precedes them."""


class Cited(NamedTuple):
    source: str
    target: str
    category: str
    influence: float
    context: str


Labels = Callable[[list[tuple[str, str]]], list[Cited]]
"""Takes (citing, cited) pairs of paper ids, and returns the citations among them that have a category."""


def citation_reasons(
    context: Context, asker: int | None, people: Indices, labels: Labels | None
) -> dict[int, list[Reason]]:
    """Return for each person the best labelled citation to and from the asker, apart from joint papers."""
    corpus = context.corpus
    if asker is None or labels is None or not corpus.citations.nnz:
        return {}
    own = row(corpus.works, asker)
    theirs = np.setdiff1d(corpus.works[people].indices, own)
    ids = corpus.paper_ids
    pairs = [
        (ids[sources[citing]], ids[targets[cited]])
        for sources, targets in ((theirs, own), (own, theirs))
        for citing, cited in zip(*corpus.citations[sources][:, targets].nonzero(), strict=True)
    ]
    reasons: dict[int, dict[bool, Reason]] = {}
    for link in sorted(labels(pairs) if pairs else [], key=_weight):
        source, target = (place_of(id, ids) or 0 for id in (link.source, link.target))
        by_asker = source in own
        for person in np.intersect1d(row(corpus.teams, target if by_asker else source), people).tolist():
            if person not in row(corpus.teams, source if by_asker else target):
                ends = [
                    corpus.author_ids[author] for author in ((asker, person) if by_asker else (person, asker))
                ]
                text = _text(corpus, link, source, target, by_asker)
                reason = Reason("citation", text, ends, [link.source, link.target])
                reasons.setdefault(person, {}).setdefault(by_asker, reason)
    return {person: [found[way] for way in sorted(found)] for person, found in reasons.items()}


def _weight(link: Cited) -> tuple[int, float, str, str]:
    rank = list(_VERBS).index(link.category) if link.category in _VERBS else -1
    return rank, -link.influence, link.source, link.target


def _text(corpus: Corpus, link: Cited, source: int, target: int, by_asker: bool) -> str:
    def paper(place: int) -> str:
        year = f"{corpus.years[place]} " * bool(corpus.years[place])
        return f"{year}paper {title(corpus, place)}"

    one, other = ("Your", "their") if by_asker else ("Their", "your")
    kind = f" ({link.category})" * (link.category not in _VERBS)
    said = f": “{sentence_of(link.context).replace(MARK, '[…]')}”" if link.context else "."
    return f"{one} {paper(source)} {_VERBS.get(link.category, 'cites')} {other} {paper(target)}{kind}{said}"
