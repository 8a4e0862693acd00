"""Many clients at once, beside the release."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, takewhile
from pathlib import Path

import numpy as np

from benchmarks.speed.racing import Contestant, Result, race
from benchmarks.workspaces import RELEASED, answer, sandbox
from interfield.corpus.corpus import Corpus

CLIENTS, SECONDS, ASKERS = 32, 20, 96


def races(files: list[Path], corpus: Corpus, rounds: int) -> Iterator[Result]:
    """No two clients share an asker. A failure, or an answer unlike what one client gets, ends the run."""
    askers = [
        corpus.author_ids[one]
        for one in np.random.default_rng(0).choice(len(corpus.author_ids), ASKERS, False)
    ]
    with ExitStack() as stack:

        def contestant(commit: str | None) -> Contestant:
            box = stack.enter_context(sandbox(commit))
            box.run("load", *files)
            box.run(*box.by_words)
            client = stack.enter_context(box.served())
            alone = {asker: answer(client, asker) for asker in askers}

            def seconds_an_answer() -> float:
                start = time.perf_counter()

                def ask(first: int) -> list[bool]:
                    mine = takewhile(
                        lambda _: time.perf_counter() < start + SECONDS, cycle(askers[first::CLIENTS])
                    )
                    return [answer(client, asker) == alone[asker] for asker in mine]

                with ThreadPoolExecutor(CLIENTS) as pool:
                    same = [one for answers in pool.map(ask, range(CLIENTS)) for one in answers]
                if not all(same):
                    raise SystemExit("An answer in the crowd differs from what one client gets.")
                return (time.perf_counter() - start) / len(same)

            seconds_an_answer()  # Warms up the kernels and the database.
            return seconds_an_answer

        yield race(
            f"An answer to one of {CLIENTS} clients",
            contestant(None),
            RELEASED,
            contestant(RELEASED),
            2,
            rounds,
        )
