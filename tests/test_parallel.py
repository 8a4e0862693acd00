"""Work that runs beside other work."""

import threading
from itertools import count

import pytest

from interfield.parallel import meanwhile


def test_progress_shows_only_while_the_result_is_awaited():
    shown, reported = [], threading.Event()

    def work(progress):
        progress("early", 0, 1)
        reported.set()
        while not shown:
            progress("late", 0, 1)
        return "done"

    with meanwhile(work, lambda task, *_: shown.append(task)) as result:
        reported.wait()
        assert (result(), shown) == ("done", ["late"])


def test_endless_work_ends_with_the_block():
    threads = []

    def work(progress):
        threads.append(threading.current_thread())
        for step in count():
            progress("for ever", step, step + 1)

    with pytest.raises(KeyboardInterrupt), meanwhile(work):
        raise KeyboardInterrupt
    assert [thread.is_alive() for thread in threads] == [False]


def test_an_error_reaches_only_whoever_waits():
    with meanwhile(lambda _: 1 / 0) as result, pytest.raises(ZeroDivisionError):
        result()
    with meanwhile(lambda _: 1 / 0):
        pass
