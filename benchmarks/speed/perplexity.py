"""How soon a model predicts words that it has not seen, and whether threads cost it anything."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models import AuthorTopicModel
from scipy.sparse import csr_array

from benchmarks.speed.racing import Result, race, timed
from interfield.corpus.arrays import Floats, inverse, row, scale_rows
from interfield.corpus.corpus import Corpus
from interfield.models.topics.act import ActSetup, Counts, fit_act
from interfield.models.topics.model import Documents, TopicSettings
from interfield.models.topics.sampling import MOST_THREADS, no_report, select
from interfield.models.topics.shards import fit_in_shards
from interfield.models.training import documents_of

TOPICS = 32
PAPERS = 3_000
"""gensim would take hours on a whole corpus."""
MOST_PASSES = 20
NEAR = 1.01


def races(corpus: Corpus, rounds: int) -> Iterator[Result | str]:
    documents, _ = documents_of(corpus)
    yield _threads(*_hold_out(documents), rounds)
    largest = corpus.domains[:, [corpus.domains.sum(axis=0).argmax()]].nonzero()[0]
    part, _ = select(documents, np.sort(largest[np.argsort(-corpus.years[largest], kind="stable")[:PAPERS]]))
    part = replace(part, words=part.words[:, np.unique(part.words.indices)])
    yield _beside_gensim(*_hold_out(part), min(rounds, 2))


def _hold_out(documents: Documents) -> tuple[Documents, csr_array]:
    """A tenth of each paper's words are hidden, unless nothing would be left of the word or the paper."""
    hidden = documents.words.copy()
    hidden.data = np.random.default_rng(0).binomial(hidden.data, 0.1).astype(hidden.dtype)
    seen = documents.words - hidden
    hidden = hidden.multiply(seen.sum(axis=0) > 0).multiply(seen.sum(axis=1)[:, None] > 0).tocsr()
    return replace(documents, words=documents.words - hidden), hidden


def _perplexity(documents: Documents, hidden: csr_array, theta: Floats, phi: Floats) -> float:
    """From weights of authors by topics and words by topics. Any of a paper's authors may write a word."""
    theta, phi = theta / theta.sum(axis=1, keepdims=True), phi / phi.sum(axis=0)
    papers = scale_rows(documents.authors, inverse(documents.authors.sum(axis=1))) @ theta
    cells = hidden.tocoo()
    chances = np.einsum("ij,ij->i", papers[cells.row], phi[cells.col])
    return float(np.exp(-np.average(np.log(chances), weights=cells.data)))


def _fit(documents: Documents, topics: int, sweeps: int, seed: int = 0, workers: int = 1) -> Counts:
    settings = TopicSettings(iterations=sweeps)
    setup = ActSetup(documents, topics, settings, np.random.SeedSequence(seed), workers, workers)
    if workers <= MOST_THREADS:
        return fit_act(setup)
    with ThreadPoolExecutor(2) as pool:
        return fit_in_shards(setup, pool, no_report)


def _of_act(documents: Documents, hidden: csr_array, counts: Counts) -> float:
    theta, phi = counts.authors.toarray(), counts.words.toarray()
    return _perplexity(documents, hidden, theta + TopicSettings.topic_prior, phi + TopicSettings.word_prior)


def _threads(documents: Documents, hidden: csr_array, seeds: int) -> str:
    lines = [f"Held-out perplexity of ACT, 128 topics, {TopicSettings.iterations} sweeps, {seeds} seeds"]
    for workers in (1, 2, 4, 8):
        fits = (_fit(documents, 128, TopicSettings.iterations, seed, workers) for seed in range(seeds))
        found = [_of_act(documents, hidden, counts) for counts in fits]
        lines.append(f"  Workers {workers}: {np.mean(found):.0f} ({min(found):.0f} to {max(found):.0f})")
    return "\n".join(lines)


def _beside_gensim(documents: Documents, hidden: csr_array, rounds: int) -> Result:
    """The goal is within 1% of the best that gensim reaches. Each side is timed as far as the goal."""
    curve = list(_passes(documents, hidden, MOST_PASSES))
    goal = NEAR * min(perplexity for _, perplexity in curve)
    passes = next(number for number, (_, perplexity) in enumerate(curve, 1) if perplexity <= goal)
    ladder = np.unique(np.geomspace(1, 1_000, 40).astype(int)).tolist()
    sweeps = next((n for n in ladder if _of_act(documents, hidden, _fit(documents, TOPICS, n)) <= goal), None)
    if sweeps is None:
        raise SystemExit(f"ACT does not reach gensim's perplexity of {goal:.0f} in {ladder[-1]} sweeps.")

    def theirs() -> float:
        return sum(seconds for seconds, _ in _passes(documents, hidden, passes))

    ours = timed(lambda: _fit(documents, TOPICS, sweeps))
    result = race(
        "The time to one held-out perplexity", ours, "gensim's author-topic model", theirs, 30, rounds
    )
    return result.noting(
        f"{goal:.0f} with {TOPICS} topics on {documents.words.shape[0]:,} papers of the largest domain: "
        f"{sweeps} sweeps against {passes} passes."
    )


def _passes(documents: Documents, hidden: csr_array, count: int) -> Iterator[tuple[float, float]]:
    """The seconds that each pass takes, and the perplexity after it. It stops when a pass gains nothing."""
    works, words = documents.authors.T.tocsr(), documents.words.shape[1]
    papers = list(Sparse2Corpus(documents.words, documents_columns=False))
    model = AuthorTopicModel(
        id2word={word: str(word) for word in range(words)},
        num_topics=TOPICS,
        alpha=TopicSettings.topic_prior,
        eval_every=None,
        random_state=0,
    )
    given = (papers, {author: row(works, author).tolist() for author in range(works.shape[0])})
    best = np.inf
    for number in range(count):
        start = time.perf_counter()
        model.update(*(() if number else given))
        seconds = time.perf_counter() - start
        theta = model.state.gamma[[model.author2id[author] for author in range(works.shape[0])]]
        yield seconds, (perplexity := _perplexity(documents, hidden, theta, model.get_topics().T))
        if perplexity > 0.999 * best:
            return
        best = perplexity
