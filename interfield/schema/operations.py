"""The options of the long operations: training, evaluating and fetching."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Annotated, TypedDict

from interfield.errors import InterfieldError
from interfield.schema.options import Option

BUDGET = 400
"""Enough requests for every part of ``start``. OpenAlex allows 1,000 a day without a key."""


@dataclass(frozen=True, kw_only=True)
class TrainingOptions:
    topics: Annotated[int | None, Option("Topics for each domain. By default, chosen from its size.")] = None
    iterations: Annotated[int | None, Option("Sweeps of each sampler.")] = None
    as_published: Annotated[bool, Option("Use the priors of the CTL paper.")] = False
    seed: Annotated[int, Option("The same seed and number of workers give the same model.")] = 0
    workers: Annotated[int | None, Option("Threads to train with. By default, one a core.")] = None
    encoder: Annotated[
        str | None,
        Option(
            "What reads texts for their meaning: a model on the Hugging Face hub, a folder, or none. "
            "By default, the last one used.",
            "NAME|FOLDER|none",
        ),
    ] = None
    executor: Executor | None = None
    """Such as a ``Cluster``. It takes the work that can be shared out, and changes no result."""


class TrainingKeywords(TypedDict, total=False):
    topics: int | None
    iterations: int | None
    as_published: bool
    seed: int
    workers: int | None
    encoder: str | None
    executor: Executor | None


@dataclass(frozen=True)
class EvaluationOptions(TrainingOptions):
    """Which years an evaluation hides, and which domains it tests. A notice says what was chosen for you."""

    sources: Annotated[
        Sequence[str], Option("The askers' domain. Sources and targets pair up in order.", flag="source")
    ] = ()
    targets: Annotated[
        Sequence[str],
        Option("The domain to find people in. By default, any with enough queries.", flag="target"),
    ] = ()
    split: Annotated[int | None, Option("The first hidden year. By default, the last few are hidden.")] = None
    end: Annotated[int | None, Option("The last hidden year. By default, the latest.")] = None
    queries: Annotated[int, Option("The most queries for each task and pair.")] = 500

    def __post_init__(self) -> None:
        if self.queries < 1:
            raise InterfieldError(f"queries is {self.queries}. Give a whole number, 1 or more.")


class EvaluationKeywords(TrainingKeywords, total=False):
    sources: Sequence[str]
    targets: Sequence[str]
    split: int | None
    end: int | None
    queries: int


@dataclass(frozen=True, kw_only=True)
class FetchOptions:
    """Which works to fetch from OpenAlex. They meet every condition, and any of one condition's values."""

    institution: Annotated[Sequence[str], Option("A name, an OpenAlex id or a ROR id.")] = ()
    author: Annotated[Sequence[str], Option("A name, an OpenAlex id or an ORCID.")] = ()
    topic: Annotated[Sequence[str], Option("A name or an OpenAlex id.")] = ()
    source: Annotated[Sequence[str], Option("A venue's name, OpenAlex id or ISSN.")] = ()
    search: Annotated[str, Option("Words in the title, the abstract or the full text.")] = ""
    from_year: Annotated[int | None, Option("The first year of publication.")] = None
    to_year: Annotated[int | None, Option("The last year of publication.")] = None
    limit: Annotated[int | None, Option("Stop when the file holds this many works.")] = None
    dry_run: Annotated[bool, Option("Only count the works that match.")] = False

    def __post_init__(self) -> None:
        first, last = self.from_year, self.to_year
        for year in (first, last):
            if year is not None and not 1000 <= year <= 2999:
                raise InterfieldError(f"{year} is no year. Give all four digits.")
        if first and last and first > last:
            raise InterfieldError(f"The first year, {first}, is after the last, {last}. Swap them.")
        if self.limit is not None and self.limit < 1:
            raise InterfieldError("The limit should be 1 or more.")


class FetchKeywords(TypedDict, total=False):
    institution: Sequence[str]
    author: Sequence[str]
    topic: Sequence[str]
    source: Sequence[str]
    search: str
    from_year: int | None
    to_year: int | None
    limit: int | None
    dry_run: bool
