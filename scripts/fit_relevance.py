"""Fit the weights of relevance on a corpus that labels itself, and print them for ``search/settings.py``.

    python scripts/fit_relevance.py FILE...

The corpus needs abstracts and authors' keywords. The keywords are hidden from all papers, and each common one
is searched for twice: the papers that had it must be found again by their title and abstract. The first
search is an ordinary one, as for a need in the field's own term. In the second the term's words are hidden
too, and only its meaning is left, as for a need in plain words.

Authors list only some of the terms that their paper is about. So a relevant paper is taken to have the label
with a fixed chance (Elkan and Noto, KDD 2008), which is measured on the papers with the term in their title.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from scipy.optimize import minimize
from scipy.special import expit

from interfield.corpus.arrays import Floats, Mask
from interfield.corpus.corpus import Corpus
from interfield.models.parallel import Parallel
from interfield.models.terms import Terms
from interfield.progress import silent
from interfield.search import settings
from interfield.search.engine import Search
from interfield.search.relevance import Features
from interfield.workspace.operations.loading import bibliography_of
from interfield.workspace.store.meaning import Encoding, chosen_encoder

FEWEST_PAPERS = 6


class Examples(NamedTuple):
    """The candidates of one search."""

    features: Features
    labels: Mask
    by_meaning_alone: bool


def examples(files: list[Path]) -> tuple[list[Examples], float]:
    """Return the searches, and the chance that a relevant paper has the label."""
    whole = bibliography_of(files, silent)
    own = [{word.lower() for word in p.keywords if word not in p.index_terms} for p in whole.papers]
    hidden = replace(whole, papers=[replace(paper, keywords=(), index_terms=()) for paper in whole.papers])
    corpus = Corpus.of(hidden)
    space = Encoding(chosen_encoder(None, silent), Parallel.of(None), silent).in_memory(corpus, hidden)
    search = Search(corpus, space, Terms.of(corpus.concordance, space))

    counts = Counter(word for words in own for word in words if re.fullmatch("[a-z -]+", word))
    has_keywords, searches, in_title = np.array(list(map(bool, own))), [], []
    for term in sorted(word for word, count in counts.items() if count >= FEWEST_PAPERS):
        labels = np.array([term in words for words in own])
        searches += both_searches(search, term, labels, has_keywords)
        in_title += labels[has_keywords & [term in title.lower() for title in corpus.titles]].tolist()
    return searches, float(np.mean(in_title))


def both_searches(search: Search, term: str, labels: Mask, among: Mask) -> Iterator[Examples]:
    if (hits := search.find(term)).vector is not None:
        unworded = replace(hits, need="", stems=hits.stems[:0], phrase=search.phrases.match(""))
        for asked in (hits, unworded):
            papers, features = search.candidates(asked, among, is_text=True)
            yield Examples(features, labels[papers], asked is unworded)


def fit(searches: list[Examples], labelled: float, names: list[str]) -> dict[str, float]:
    """Maximise the likelihood of the labels, where P(label) = labelled · relevance."""
    labels = np.concatenate([one.labels for one in searches])
    columns = [np.concatenate([one.features[name] for one in searches]) for name in names[1:]]
    inputs = np.column_stack([np.ones(len(labels)), *columns])

    def loss(weights: Floats) -> tuple[float, Floats]:
        relevant = expit(inputs @ weights)
        chance = np.maximum(labelled * relevant, 1e-12)
        slopes = np.where(labels, -1, chance / (1 - chance)) * (1 - relevant)
        return -np.log(np.where(labels, chance, 1 - chance)).sum(), slopes @ inputs

    fitted = minimize(loss, np.zeros(len(names)), jac=True).x
    return dict(zip(names, fitted.round(2).tolist(), strict=True))


def main(files: list[Path]) -> None:
    searches, labelled = examples(files)
    print(f"{len(searches)} searches. A relevant paper has the label with a chance of {labelled:.2f}.")
    print("WEIGHTS =", fit(searches, labelled, list(settings.WEIGHTS)))
    worded = [one for one in searches if not one.by_meaning_alone]
    print("WEIGHTS_BY_WORDS =", fit(worded, labelled, list(settings.WEIGHTS_BY_WORDS)))


if __name__ == "__main__":
    typer.run(main)
