"""Names for topics, made of the phrases in the titles of their papers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, cells, largest, rounded
from interfield.corpus.corpus import Corpus
from interfield.models.terms import Terms, distinct
from interfield.models.topics.model import TopicModel
from interfield.text.folding import fold
from interfield.text.words import is_content, stem

_CLAUSE = re.compile(r"[^\W_]+(?:[- ][^\W_]+)*")
_TERMS_READ = 20
_TERMS_IN_A_LABEL = 3

Stems = tuple[str, ...]


def telling_words(words: csr_array, count: int) -> Iterator[tuple[Indices, Floats]]:
    """Yield each topic's most distinctive stems (frequent in it, rare elsewhere), and their P(w | z)."""
    totals = words.sum(axis=0)
    for start, end in zip(words.indptr, words.indptr[1:], strict=False):
        columns, counts = words.indices[start:end], words.data[start:end]
        best = largest(counts * np.sqrt(counts / totals[columns]) ** 0.5, count)
        yield columns[best], counts[best] / max(counts.sum(), 1)


def topic_labels(corpus: Corpus, topics: TopicModel, terms: Terms, kept: dict[int, str]) -> list[str]:
    """Name each topic by the terms that its papers use most and others least. No two names begin alike.

    ``kept`` has the names that stay. The larger topics choose first.
    """
    mass = (topics.about.T @ terms.uses).tocsr()
    names, taken = dict(kept), {label.split(", ")[0].lower() for label in kept.values()}
    for topic in np.argsort(-rounded(topics.about.sum(axis=0)), kind="stable").tolist():
        if topic not in names:
            _, used, papers = cells(mass, np.array([topic]))
            scores = (
                papers**1.5
                / terms.papers[used] ** 0.5
                * terms.worth[used]
                * np.where(terms.lone[used], 0.5, 1)
            )
            best = used[largest(rounded(scores), _TERMS_READ)]
            repeats = np.tril(terms.synonymous(best), -1).any(axis=1)
            ranked = [terms.spelled(term, corpus.titles) for term in best[np.argsort(repeats, kind="stable")]]
            if first := next((phrase for phrase in ranked if phrase.lower() not in taken), None):
                taken.add(first.lower())
                names[topic] = ", ".join(islice(distinct([first, *ranked]), _TERMS_IN_A_LABEL))
    if unnamed := [topic for topic in range(len(topics.domains)) if topic not in names]:
        names |= zip(unnamed, labels(corpus, topics.words[unnamed], topics.about[:, unnamed]), strict=True)
    return [names[topic] for topic in range(len(topics.domains))]


def labels(
    corpus: Corpus,
    words: csr_array,
    about: csr_array,
    *,
    phrases: int = 3,
    shortest: int = 1,
    titles: int = 150,
) -> list[str]:
    """Name groups of papers by their commonest runs of words. ``words`` is groups by stems."""
    papers_of = about.T.tocsr()
    lengths = np.log1p(corpus.words.sum(axis=1))
    names = []
    for topic, (stems, chances) in enumerate(telling_words(words, 30)):
        shares = papers_of[[topic]]
        papers = shares.indices[largest(shares.data * lengths[shares.indices], titles)]
        weights = {corpus.stems[word]: chance for word, chance in zip(stems, chances.tolist(), strict=True)}
        found = _phrases([corpus.titles[paper] for paper in papers], weights)
        runs = sorted(found, key=lambda phrase: len(phrase[0]) < shortest)
        names.append(_label([*runs, *(((corpus.stems[w],), corpus.spellings[w]) for w in stems)], phrases))
    return names


def _phrases(titles: list[str], weights: dict[str, float]) -> list[tuple[Stems, str]]:
    """Runs of the topic's words that recur in the titles, most telling first, as they are mostly spelt."""
    spellings: dict[Stems, Counter[str]] = defaultdict(Counter)
    for title in titles:
        for clause in _CLAUSE.findall(title.lower() if title.isupper() else title):
            words = [
                word if word[1:] != word[1:].lower() else word.lower() for word in re.split("[- ]", clause)
            ]
            folded = [fold(word) for word in words]
            stems = [
                found if is_content(word) else "" for word, found in zip(folded, stem(folded), strict=True)
            ]
            for length in (1, 2, 3):
                for start in range(len(words) - length + 1):
                    run = tuple(stems[start : start + length])
                    if all(part in weights for part in run):
                        spellings[run][" ".join(words[start : start + length])] += 1

    def worth(run: Stems) -> float:
        # A phrase says more than its words do, so it wins although it is rarer.
        return spellings[run].total() * sum(weights[part] ** 0.5 for part in run) * (1, 4, 5)[len(run) - 1]

    recurring = sorted((run for run in spellings if spellings[run].total() > 1), key=worth, reverse=True)
    return [(run, spellings[run].most_common(1)[0][0]) for run in recurring]


def _label(phrases: list[tuple[Stems, str]], most: int) -> str:
    """The first few phrases that share no word."""
    used: set[str] = set()
    chosen: list[str] = []
    for stems, spelling in phrases:
        if used.isdisjoint(stems) and len(chosen) < most:
            used.update(stems)
            chosen.append(spelling)
    return ", ".join(chosen) or "(no words)"
