"""A first training, beside one with no encoder."""

from collections.abc import Iterator

from benchmarks.speed.racing import Result, timed
from benchmarks.workspaces import Sandbox


def races(box: Sandbox) -> Iterator[Result]:
    """``box`` is loaded, and is left trained. Its load may have encoded some of the papers."""
    by_words = timed(lambda: box.run("train", "--encoder=none"))()
    by_meaning = timed(lambda: box.run("train"))()
    yield Result("A first `train`", "`train --encoder none`", 1 / 2, [by_meaning], [by_words])
