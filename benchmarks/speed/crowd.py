"""Many clients at once, beside one that asks alone."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, takewhile

import numpy as np

from benchmarks.speed.racing import Result, race
from benchmarks.workspaces import Sandbox, answer
from interfield.corpus.corpus import Corpus

CLIENTS, SECONDS, ASKERS = 32, 8, 96


def races(corpus: Corpus, box: Sandbox, rounds: int) -> Iterator[Result]:
    """No two clients share an asker. A failure, or an answer unlike what one client gets, ends the run."""
    askers = [
        corpus.author_ids[one]
        for one in np.random.default_rng(0).choice(len(corpus.author_ids), ASKERS, False)
    ]
    with box.served() as client:
        alone = {asker: answer(client, asker) for asker in askers}

        def seconds_an_answer(clients: int) -> float:
            start = time.perf_counter()

            def ask(first: int) -> list[bool]:
                mine = takewhile(
                    lambda _: time.perf_counter() < start + SECONDS, cycle(askers[first::clients])
                )
                return [answer(client, asker) == alone[asker] for asker in mine]

            with ThreadPoolExecutor(clients) as pool:
                same = [one for answers in pool.map(ask, range(clients)) for one in answers]
            if not all(same):
                raise SystemExit("An answer in the crowd differs from what one client gets.")
            return (time.perf_counter() - start) / len(same)

        crowd, one = partial(seconds_an_answer, CLIENTS), partial(seconds_an_answer, 1)
        crowd()  # Starts the further processes.
        yield race(f"The time between answers to {CLIENTS} clients", crowd, "one client", one, 1, rounds)
