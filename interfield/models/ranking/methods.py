"""The ways to score people, by the name that a query gives."""

from collections.abc import Callable, Sequence

from interfield.models.arrays import Floats
from interfield.models.ranking import baselines
from interfield.models.ranking.best import best
from interfield.models.ranking.context import Basis
from interfield.models.ranking.query import Ask
from interfield.models.walk.graphs import CTL, Engine, WalkDesign

Method = Callable[[Basis, Sequence[Ask], Engine], Floats]
"""Gives asks by authors. More is better, and 0 means that there is no evidence at all."""

METHODS: dict[str, Method] = {
    "content": baselines.content,
    "cf": baselines.collaborative_filtering,
    "hybrid": baselines.hybrid,
    "katz": baselines.katz,
    "author-matching": baselines.Walk(WalkDesign("none")),
    "topic-matching": baselines.Walk(WalkDesign("home")),
    "ctl": baselines.Walk(CTL),
    "best": best,
}

WALKING = ("author-matching", "topic-matching", "ctl", "best")
"""The methods that have a walk for an engine to compute."""
