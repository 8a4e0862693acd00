"""Names for groups of papers: the phrases that most of a group's papers use, and few others."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from interfield.corpus.arrays import Floats, Indices, incidence, largest, rounded, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.ngrams import recurring
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.meaning import Meaning
from interfield.models.terms import Terms
from interfield.text.words import content_words, stem

_CANDIDATES = 30
_LONE = 0.5
"""A single word is mostly commoner than a phrase, and says less."""
_RUNNER_UP = 0.2
_MUCH_THE_SAME = 0.45
_TEXTS_READ = 2_000


class Namer:
    def __init__(self, corpus: Corpus, meaning: Meaning) -> None:
        phrases, users = recurring(corpus.concordance)
        self._terms = Terms(phrases, users.T.tocsr())
        self._corpus, self._meaning = corpus, meaning

    def names(self, groups: Indices, phrases: int, by_subject: bool = False) -> list[str]:
        """Name each group apart, in so many phrases. With ``by_subject``, a subject may name it."""
        members = incidence(groups[:, None].tolist(), groups.max() + 1).T.tocsr()
        uses, names, taken = (members @ self._terms.uses).tocsr(), [], set[str]()
        for group in range(members.shape[0]):
            used, papers = uses[[group]], row(members, group)
            ranked = self._ranked(used.indices, used.data, papers)
            fresh = [(phrase, score) for phrase, score in ranked if phrase.lower() not in taken]
            good = (phrase for phrase, score in fresh if score >= _RUNNER_UP * fresh[0][1])
            subjects = [name for name in self._subject(papers) if by_subject and name.lower() not in taken]
            chosen = subjects or list(islice(_apart(good), phrases)) or [f"group {group + 1}"]
            taken |= set(map(str.lower, chosen))
            name = ", ".join(chosen)
            names.append(name[0].upper() + name[1:] if name.split()[0].islower() else name)
        return names

    def _subject(self, papers: Indices) -> list[str]:
        """The exports' own subject that has much the same papers, if one has."""
        domains = self._corpus.domains
        overlaps = 2 * domains[papers].sum(axis=0) / (domains.sum(axis=0) + len(papers))
        return [self._corpus.domain_names[at] for at in largest(overlaps * (overlaps > _MUCH_THE_SAME), 1)]

    def _ranked(self, used: Indices, counts: Floats, papers: Indices) -> list[tuple[str, float]]:
        terms = self._terms
        scores = counts * (counts / terms.papers[used]) ** 1.5 * np.where(terms.lone[used], _LONE, 1)
        best = largest(rounded(scores), _CANDIDATES)
        phrases, scores = [terms.spelled(term, self._corpus.titles) for term in used[best]], scores[best]
        if phrases and (encoder := self._meaning.encoder):
            space = self._meaning.space
            typical = space.units(papers[:: len(papers) // _TEXTS_READ + 1]).mean(axis=0)
            scores = scores**0.5 * np.maximum(unit(encoder.encode(phrases)) @ unit(typical), 0.01) ** 2
        return [(phrases[at], scores[at]) for at in largest(rounded(scores), len(phrases))]


def _apart(phrases: Iterable[str]) -> Iterator[str]:
    """Yield the phrases that share no word with one before them."""
    said: set[str] = set()
    for phrase in phrases:
        if said.isdisjoint(words := stem(content_words(phrase))):
            said.update(words)
            yield phrase
