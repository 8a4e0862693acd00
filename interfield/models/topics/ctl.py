"""Cross-domain Topic Learning (Tang, Wu, Sun and Su, KDD 2012), for any number of domains.

Stage one (``act``) fits each domain's topics to its own papers. Stage two (``collaboration``) samples the
papers that join domains, and ``weights`` turns both stages' counts into a model. Each gives its formula.
"""

from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from threading import Event

import numpy as np
from numpy.random import SeedSequence
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from interfield.corpus.contact import Contact
from interfield.errors import InterfieldError
from interfield.models.parallel import SERIAL, Parallel
from interfield.models.topics import weights
from interfield.models.topics.act import ActSetup, Counts, fit_act
from interfield.models.topics.collaboration import StageOneCounts, fit_collaboration
from interfield.models.topics.model import Documents, TopicModel, TopicSettings
from interfield.models.topics.sampling import Report, log_likelihood, select, tally, threads_for
from interfield.models.topics.shards import fit_in_shards, shards_for
from interfield.progress import Progress, silent


def fit_ctl(
    documents: Documents,
    settings: TopicSettings,
    *,
    seed: int = 0,
    parallel: Parallel = SERIAL,
    progress: Progress = silent,
) -> TopicModel:
    """Learn each domain's topics from its own papers, then sample the papers that join domains.

    ``progress`` is called from this thread only.
    """
    if seed < 0:
        raise InterfieldError(f"seed is {seed}. Give a whole number, 0 or more.")
    if documents.authors.nnz == 0:
        raise InterfieldError("No paper has an author, so there is nothing to train on. Load some that do.")

    homes = documents.homes
    paper_homes, collaborated = _paper_homes(documents), collaborated_papers(documents)
    sizes = _topic_counts(documents, paper_homes, settings)
    domains = np.repeat(np.arange(documents.domains, dtype=np.int32), sizes)
    *domain_seeds, last_seed = SeedSequence(seed).spawn(documents.domains + 1)

    own_papers = paper_homes.multiply(~collaborated[:, None]).tocsc()
    own_papers.eliminate_zeros()
    report = _reporter(progress, "Learning each domain's topics", settings.iterations)
    first = _stage_one(documents, own_papers, sizes, settings, domain_seeds, parallel, report)

    papers = np.flatnonzero(collaborated)
    part, authors = select(documents, papers)
    frozen = StageOneCounts(np.concatenate([[0], np.cumsum(sizes)]), first.words, first.authors[authors])
    report = _reporter(progress, "Learning collaboration topics", settings.iterations)
    threads = threads_for(part.words.sum(), parallel.threads)
    second = fit_collaboration(part, frozen, settings, last_seed, threads, report)

    home_about = first.papers
    about = home_about + _spread(weights.paper_topics(second.papers), papers, len(collaborated))
    smoothed = first.authors + _spread(second.authors, authors, len(homes))
    interests = weights.author_topics(smoothed, documents.authors, about)
    home_interests = weights.author_topics(first.authors, documents.authors, home_about)
    met = Contact.of(documents.authors, homes, documents.domains).met
    shared = csr_array(second.shared.toarray() * met[domains])
    chosen = weights.collaboration_topics(shared, domains, settings.collaboration_threshold)
    pairs = authors[second.pairs]
    return TopicModel(
        domains=domains,
        words=second.words.T.tocsr().astype(np.int32),
        interests=interests,
        home_interests=home_interests,
        about=about,
        collaborative=np.diff(chosen.indptr) > 0,
        alignment=weights.alignment(interests, homes, pairs, domains, chosen),
        reach=weights.reach(home_interests, homes, pairs, documents.domains),
    )


def collaborated_papers(documents: Documents) -> NDArray[np.bool_]:
    """Whether each paper's authors have different homes."""
    return np.diff(_paper_homes(documents).indptr) > 1


def _paper_homes(documents: Documents) -> csr_array:
    homes = documents.homes
    return documents.authors @ tally(np.arange(len(homes)), homes, (len(homes), documents.domains))


def _topic_counts(documents: Documents, paper_homes: csr_array, settings: TopicSettings) -> NDArray[np.int64]:
    """Return how many topics each domain gets. A domain that is nobody's home gets none."""
    worded = paper_homes[documents.words.sum(axis=1) > 0]
    papers = np.bincount(worded.indices, minlength=documents.domains)
    residents = np.bincount(documents.homes, minlength=documents.domains)
    return np.array([settings.topics_for(count) for count in papers], np.int64) * (residents > 0)


def _stage_one(
    documents: Documents,
    own_papers: csr_array,
    sizes: NDArray[np.int64],
    settings: TopicSettings,
    seeds: list[SeedSequence],
    parallel: Parallel,
    report: Report,
) -> Counts:
    """Fit ACT to each domain, and join the results into matrices over all authors, papers and topics.

    The counts by paper take the most memory, so they are reduced to each paper's main shares straight away.
    """
    setups, authors, papers = [], [], []
    words = documents.words.sum(axis=1) @ own_papers
    for domain in np.flatnonzero(sizes):
        papers.append(own_papers[:, [domain]].indices)
        part, members = select(documents, papers[-1])
        authors.append(members)
        # Domains run in parallel. One gets several threads only if it has a large share of the words.
        offered = round(parallel.threads * words[domain] / max(words.sum(), 1))
        sharing = threads_for(words[domain], offered), shards_for(words[domain], offered)
        setups.append(ActSetup(part, int(sizes[domain]), settings, seeds[domain], *sharing))
    fits = fit_in_parallel(setups, parallel, report)
    del setups, part

    paper_count, author_count = documents.authors.shape
    about = [weights.paper_topics(fit.papers) for fit in fits]
    return Counts(
        words=hstack([fit.words for fit in fits]),
        authors=hstack([_spread(fit.authors, authors[n], author_count) for n, fit in enumerate(fits)]),
        papers=hstack([_spread(one, papers[n], paper_count) for n, one in enumerate(about)]),
    )


def _spread(matrix: csr_array, rows: NDArray[np.integer], height: int) -> csr_array:
    """Return a matrix of ``height`` rows with this one's rows at the ascending indices ``rows``, and zeros
    elsewhere.
    """
    starts = matrix.indptr[np.searchsorted(rows, np.arange(height + 1))]
    return csr_array((matrix.data, matrix.indices, starts), shape=(height, matrix.shape[1]))


def _reporter(progress: Progress, task: str, total: int) -> Report:
    """Return a ``Report`` that calls ``progress`` at most once for each sweep."""
    reported = -1

    def report(sweeps: int, likelihood: float) -> None:
        nonlocal reported
        if sweeps > reported:
            reported = sweeps
            progress(task, sweeps, total, f"log-likelihood {likelihood:.3f} a word")

    return report


def fit_in_parallel(setups: Sequence[ActSetup], parallel: Parallel, report: Report) -> list[Counts]:
    """Fit the setups in parallel, the largest first. An error in one stops them all.

    Only the calling thread reports. It reports the mean over the fits, weighted by their words. A fit that
    has not reported yet counts with the likelihood of a uniform guess; otherwise the mean would drop whenever
    a fit began. A fit on ``parallel.executor`` reports only when it is done.
    """
    sizes = np.array([setup.documents.words.sum() for setup in setups], np.int64)
    sweeps = np.zeros(len(setups), np.int64)
    likelihoods = -np.log([max(setup.documents.words.shape[1], 1) for setup in setups])
    news: SimpleQueue[tuple[int, int, float] | Future[Counts]] = SimpleQueue()
    stopped = Event()

    def tell(index: int, done: int, likelihood: float) -> None:
        if stopped.is_set():
            raise CancelledError
        news.put((index, done, likelihood))

    def begin(index: int) -> Future[Counts]:
        if setups[index].shards > 1:
            return pool.submit(
                fit_in_shards, setups[index], parallel.executor or shards, partial(tell, index)
            )
        if parallel.executor:
            return parallel.executor.submit(fit_act, setups[index])
        return pool.submit(fit_act, setups[index], partial(tell, index))

    pool, running, fits = ThreadPoolExecutor(parallel.threads), dict[Future[Counts], int](), {}
    shards = ThreadPoolExecutor(parallel.threads)
    try:
        for index in np.argsort(-sizes, kind="stable").tolist():
            running[future := begin(index)] = index
            future.add_done_callback(news.put)
        while running:
            if isinstance(item := news.get(), Future):
                index = running.pop(item)
                fits[index], settings = item.result(), setups[index].settings
                if not sizes[index]:
                    continue
                likelihood = log_likelihood(fits[index].words.toarray(), settings.word_prior)
                item = index, settings.iterations, likelihood
            index, sweeps[index], likelihoods[index] = item
            report(int(sweeps @ sizes // sizes.sum()), float(np.average(likelihoods, weights=sizes)))
    finally:
        stopped.set()
        for future in running:
            future.cancel()
        pool.shutdown()
        shards.shutdown()
    return [fits[index] for index in range(len(setups))]
