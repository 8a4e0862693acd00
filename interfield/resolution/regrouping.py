"""Placing later papers in the fields that were discovered, by their words and their authors."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from interfield.schema.records import Corrections, FieldVocabulary, Paper
from interfield.text.words import content_words, stem

_STEMS = 600
_PAPERS_READ = 2_000
_STRAYS = 0.03
"""The share of a field's own papers that fit it too badly to be recognised."""


def vocabularies(fields: Mapping[str, Sequence[Paper]]) -> dict[str, FieldVocabulary]:
    """Weigh each field's most telling stems by how much commoner they are in it than in the mean field."""
    read = {name: list(map(_stems, own[:: len(own) // _PAPERS_READ + 1])) for name, own in fields.items()}
    rates = {
        name: {word: count / len(papers) for word, count in Counter(w for p in papers for w in p).items()}
        for name, papers in read.items()
    }
    found = {}
    for name, own in rates.items():
        lift = {
            word: math.log(rate * len(rates) / sum(other.get(word, 0) for other in rates.values()))
            for word, rate in own.items()
        }
        telling = sorted((-own[word] * lift[word], word) for word in own if lift[word] > 0)[:_STEMS]
        weights = {word: round(lift[word], 2) for _, word in telling}
        fits = sorted(_fit(paper, weights) for paper in read[name])
        found[name] = FieldVocabulary(weights, round(fits[int(_STRAYS * len(fits))], 3))
    return found


def fields_of(papers: Sequence[Paper], said: Corrections) -> dict[str, str]:
    """Return the field of each paper that has one, by id. A paper on something new fits none."""
    known = said.regrouped
    placed = {p.id: known[id] for p in papers for id in reversed((p.id, *p.aliases)) if id in known}
    later = [paper for paper in papers if paper.id not in placed]
    homes: dict[str, Counter[str]] = defaultdict(Counter)
    for paper in (paper for paper in papers if later and paper.id in placed):
        for person in paper.authors:
            homes[person.id][placed[paper.id]] += 1
    for paper in later:
        words, writers = _stems(paper), [homes[person.id] for person in paper.authors]
        scores = {}
        for name, field in sorted(said.vocabularies.items()):
            ours = sum(own[name] / own.total() for own in writers if own) / max(len(writers), 1)
            if (fit := _fit(words, field.weights)) > field.least or ours > 0.5:
                scores[name] = fit + ours
        if scores:
            placed[paper.id] = max(scores, key=scores.__getitem__)
    return placed


def _stems(paper: Paper) -> list[str]:
    return sorted(set(stem(content_words(f"{paper.title} {paper.abstract}"))))


def _fit(stems: Iterable[str], weights: Mapping[str, float]) -> float:
    found = [weights.get(word, 0) for word in stems]
    return sum(found) / max(len(found), 1)
