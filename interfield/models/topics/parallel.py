"""Running the domains' ACT fits side by side, under one progress bar."""

from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from threading import Event

import numpy as np

from interfield.models.parallel import Workforce
from interfield.models.topics.act import ActJob, Counts, fit_act
from interfield.models.topics.sampling import Report, log_likelihood


def fit_side_by_side(jobs: Sequence[ActJob], workforce: Workforce, report: Report) -> list[Counts]:
    """Fit the jobs, the largest first. Only the calling thread reports, and any error stops them all.

    What it reports is the mean over the jobs, each weighed by its words. A job that waits its turn counts
    as an even guess among the words: were it left out, the mean would fall each time that one began.
    So does a job on the workforce's executor, until it is done.
    """
    sizes = np.array([job.documents.words.sum() for job in jobs], np.int64)
    sweeps = np.zeros(len(jobs), np.int64)
    likelihoods = -np.log([max(job.documents.words.shape[1], 1) for job in jobs])
    news: SimpleQueue[tuple[int, int, float] | Future[Counts]] = SimpleQueue()
    stopped = Event()

    def tell(index: int, done: int, likelihood: float) -> None:
        if stopped.is_set():
            raise CancelledError
        news.put((index, done, likelihood))

    def begin(index: int) -> Future[Counts]:
        if workforce.executor:
            return workforce.executor.submit(fit_act, jobs[index])
        return pool.submit(fit_act, jobs[index], partial(tell, index))

    pool, running, fits = ThreadPoolExecutor(workforce.threads), dict[Future[Counts], int](), {}
    try:
        for index in np.argsort(-sizes, kind="stable").tolist():
            running[future := begin(index)] = index
            future.add_done_callback(news.put)
        while running:
            if isinstance(item := news.get(), Future):
                index = running.pop(item)
                fits[index], settings = item.result(), jobs[index].settings
                if not sizes[index]:
                    continue
                item = (
                    index,
                    settings.iterations,
                    log_likelihood(fits[index].words.toarray(), settings.word_prior),
                )
            index, sweeps[index], likelihoods[index] = item
            report(int(sweeps @ sizes // sizes.sum()), float(np.average(likelihoods, weights=sizes)))
    finally:
        stopped.set()
        for future in running:
            future.cancel()
        pool.shutdown()
    return [fits[index] for index in range(len(jobs))]
