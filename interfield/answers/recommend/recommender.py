"""Answers to queries, from a corpus and its model."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import overload

from interfield.answers.citations import Labels
from interfield.answers.recommend import baselines
from interfield.answers.recommend.best import best
from interfield.answers.recommend.labels import TopicLabels
from interfield.answers.recommend.presenting import Presenter
from interfield.answers.recommend.query import ResolvedQuery, resolve
from interfield.answers.together.pairs import together
from interfield.corpus.arrays import Floats
from interfield.corpus.corpus import Corpus
from interfield.errors import InterfieldError
from interfield.models.model import Model
from interfield.models.ranker.candidates import WALK
from interfield.models.ranker.context import Context
from interfield.models.walk.random_walk import AT_ONCE, CTL, Engine, MatrixEngine, WalkDesign
from interfield.schema.answers import Answer
from interfield.schema.queries import Pair, Query
from interfield.schema.together import Together
from interfield.search.engine import Search

Method = Callable[[Context, Sequence[ResolvedQuery], Engine], Floats]
"""Returns scores, queries by authors. Higher is better, and 0 means that there is no evidence at all."""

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


_CHUNKS_AHEAD = 128

Result = Answer | Together | InterfieldError


class Recommender:
    """Answers queries from a corpus and its model, and adds ``notices`` to every answer.

    With a database, ``cypher`` computes walks in it and ``labels`` reads the categories of citations.
    """

    def __init__(
        self,
        corpus: Corpus,
        model: Model,
        *,
        cypher: Engine | None = None,
        labels: Labels | None = None,
        notices: Sequence[str] = (),
    ) -> None:
        self.context = Context(corpus, model.topics, model.rankers, model.space, model.terms)
        self.search = Search(corpus, model.space, model.terms, self.context.tfidf)
        self._model = model
        self._topic_labels = TopicLabels(corpus, model.topic_labels)
        self._matrix = matrix = MatrixEngine(corpus, model.topics)
        self._engines: dict[str, Engine] = {"python": matrix, "cypher": cypher or _no_database}
        self._labels, self._notices = labels, notices

    @property
    def indexed(self) -> dict[str, object]:
        """The objects whose ``indexed`` properties the default method uses."""
        context = self.context
        names = ("corpus", "directory", "tfidf", "statistics", "inference", "terms")
        owners = {name: getattr(context, name) for name in names}
        owners |= {"context": context, "concordance": context.corpus.concordance, "space": context.space}
        return owners | {"walker": self._matrix.walker(WALK)}

    def answer(self, query: Query) -> Answer:
        (result,) = self._answer_at_once([query])
        if isinstance(result, InterfieldError):
            raise result
        assert isinstance(result, Answer)
        return result

    def together(self, pair: Pair) -> Together:
        return together(self.context, self.search, pair, self._labels, list(self._notices))

    def __reduce__(self) -> tuple[Callable[..., "Recommender"], tuple[Corpus, Model]]:
        """Pickle without the database connection, for use in another process."""
        return partial(Recommender, notices=self._notices), (self.context.corpus, self._model)

    @overload
    def answer_all(
        self, queries: Iterable[Query], executor: Executor | None = None
    ) -> Iterator[Answer | InterfieldError]: ...

    @overload
    def answer_all(
        self, queries: Iterable[Query | Pair], executor: Executor | None = None
    ) -> Iterator[Result]: ...

    def answer_all(
        self, queries: Iterable[Query | Pair], executor: Executor | None = None
    ) -> Iterator[Result]:
        """Yield each query's answer or error, in order.

        They are answered a few at once, by the executor if there is one and they do not need the database.
        """
        remaining, waiting = iter(queries), deque[Callable[[], list[Result]]]()
        while chunk := list(islice(remaining, AT_ONCE)):
            if executor and not any(map(self._needs_database, chunk)):
                waiting.append(executor.submit(self._answer_at_once, chunk).result)
            else:
                waiting.append(partial(self._answer_at_once, chunk))
            if not executor or len(waiting) > _CHUNKS_AHEAD:
                yield from waiting.popleft()()
        while waiting:
            yield from waiting.popleft()()

    def _needs_database(self, query: Query | Pair) -> bool:
        if isinstance(query, Pair):
            return bool(self._labels and self.context.corpus.citations.nnz)
        cites = self._labels and query.reasons and query.author and self.context.corpus.citations.nnz
        return query.engine != "python" or bool(cites)

    def _answer_at_once(self, queries: list[Query | Pair]) -> list[Result]:
        results: dict[int, Result] = {}
        groups: dict[tuple[str, str], dict[int, ResolvedQuery]] = defaultdict(dict)
        for place, query in enumerate(queries):
            try:
                if isinstance(query, Pair):
                    results[place] = self.together(query)
                else:
                    groups[query.method, query.engine][place] = resolve(self.context, self.search, query)
            except InterfieldError as error:
                results[place] = error
        for (method, engine), group in groups.items():
            try:
                scores = self._score(method, engine, list(group.values()))
                for (place, resolved), its_scores in zip(group.items(), scores, strict=True):
                    presenter = Presenter(
                        self.context, self._model, resolved, self._labels, self._topic_labels
                    )
                    results[place] = presenter.answer(its_scores, self._notices)
            except InterfieldError as error:
                results.update(dict.fromkeys(group, error))
        return [results[place] for place in range(len(queries))]

    def _score(self, method: str, engine: str, queries: list[ResolvedQuery]) -> Floats:
        if engine != "python" and method not in WALKING:
            raise InterfieldError(
                f"The {engine} engine computes walks, and the method {method} has none. "
                f"Use the python engine, or one of these methods: {', '.join(WALKING)}."
            )
        return METHODS[method](self.context, queries, self._engines[engine])


def _no_database(design: WalkDesign, restarts: Floats) -> Floats:
    raise InterfieldError(
        "The cypher engine walks in the database, and files have none. Use the python engine."
    )
