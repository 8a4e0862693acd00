"""Answers to queries, from a corpus and its model."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice

import numpy as np

from interfield.errors import InterfieldError
from interfield.models.arrays import Floats, Indices, Mask, largest, rounded
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.tfidf import cosines
from interfield.models.model import Model
from interfield.models.ranking import baselines
from interfield.models.ranking.best import best
from interfield.models.ranking.context import Basis
from interfield.models.ranking.query import Ask, resolve
from interfield.models.ranking.reasons import Labels, Reasons, citation_reasons
from interfield.models.walk.random_walk import AT_ONCE, CTL, Engine, MatrixEngine, WalkDesign
from interfield.schema.answers import Answer, Collaborator, Topic
from interfield.schema.queries import Query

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


_CHUNKS_AHEAD = 128
_TOPICS_SHOWN = 5
_COAUTHORS_SHOWN = 10


class Recommender:
    """``cypher`` walks in the database and ``labels`` asks it about citations, if there is one.

    ``notices`` go with every answer.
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
        self.basis = Basis(corpus, model.topics, model.rankers)
        self._model = model
        matrix = MatrixEngine(corpus, model.topics)
        self._engines: dict[str, Engine] = {"python": matrix, "cypher": cypher or _no_database}
        self._labels, self._notices = labels, notices

    def answer(self, query: Query) -> Answer:
        (result,) = self.answer_all([query])
        if isinstance(result, InterfieldError):
            raise result
        return result

    def __reduce__(self) -> tuple[Callable[..., "Recommender"], tuple[Corpus, Model]]:
        """It travels to another process without its database."""
        return partial(Recommender, notices=self._notices), (self.basis.corpus, self._model)

    def answer_all(
        self, queries: Iterable[Query], executor: Executor | None = None
    ) -> Iterator[Answer | InterfieldError]:
        """For each query in turn, its answer or what is wrong with it.

        They are answered a few at once, by the executor if there is one and they do not need the database.
        """
        remaining, waiting = iter(queries), deque[Callable[[], list[Answer | InterfieldError]]]()
        while chunk := list(islice(remaining, AT_ONCE)):
            if executor and not any(map(self._needs_database, chunk)):
                waiting.append(executor.submit(self._answer_together, chunk).result)
            else:
                waiting.append(partial(self._answer_together, chunk))
            if not executor or len(waiting) > _CHUNKS_AHEAD:
                yield from waiting.popleft()()
        while waiting:
            yield from waiting.popleft()()

    def _needs_database(self, query: Query) -> bool:
        cites = self._labels and query.reasons and query.author and self.basis.corpus.citations.nnz
        return query.engine != "python" or bool(cites)

    def _answer_together(self, queries: list[Query]) -> list[Answer | InterfieldError]:
        results: dict[int, Answer | InterfieldError] = {}
        groups: dict[tuple[str, str], dict[int, Ask]] = defaultdict(dict)
        for place, query in enumerate(queries):
            try:
                groups[query.method, query.engine][place] = resolve(self.basis, query)
            except InterfieldError as error:
                results[place] = error
        for (method, engine), asks in groups.items():
            try:
                scores = self._score(method, engine, list(asks.values()))
                results.update(zip(asks, map(self._present, asks.values(), scores), strict=True))
            except InterfieldError as error:
                results.update(dict.fromkeys(asks, error))
        return [results[place] for place in range(len(queries))]

    def _score(self, method: str, engine: str, asks: list[Ask]) -> Floats:
        if engine != "python" and method not in WALKING:
            raise InterfieldError(
                f"The {engine} engine computes walks, and the method {method} has none. "
                f"Use the python engine, or one of these methods: {', '.join(WALKING)}."
            )
        return METHODS[method](self.basis, asks, self._engines[engine])

    def _present(self, ask: Ask, scores: Floats) -> Answer:
        scores = rounded(scores * ask.eligible)
        apart = ask.coauthors & (not ask.query.include_coauthors)
        chosen = largest(scores * ~apart, ask.query.top)
        known = largest(scores * apart, _COAUTHORS_SHOWN)
        reasons = None
        if ask.query.reasons:
            citing = citation_reasons(self.basis, ask.author, np.append(chosen, known), self._labels)
            reasons = Reasons(self.basis, self._model, ask, citing)
        return Answer(
            asker=None if ask.author is None else self.basis.directory.profile(ask.author),
            method=ask.query.method,
            collaborators=self._people(ask, chosen, scores, reasons),
            topics=self._topics(ask, chosen),
            coauthors=self._people(ask, known, scores, reasons),
            unknown_words=ask.remarks.unknown_words,
            unmatched=ask.remarks.unmatched,
            notices=[*self._notices, *ask.remarks.notices, *_why_short(ask, len(chosen), apart)],
        )

    def _people(
        self, ask: Ask, authors: Indices, scores: Floats, reasons: Reasons | None
    ) -> list[Collaborator]:
        basis = self.basis
        return [
            Collaborator(
                **vars(basis.directory.profile(author)),
                score=_short(scores[author]),
                text_only=not self._joined(ask, author, reasons),
                reasons=reasons.for_naming(author) if reasons else [],
            )
            for author in authors.tolist()
        ]

    def _joined(self, ask: Ask, author: int, reasons: Reasons | None) -> bool:
        """Reasons search for the chain anyway, which spares one answer a survey of the whole network."""
        if reasons and reasons.introductions:
            return reasons.introductions.steps_to(author) is not None
        return ask.author is not None and self.basis.corpus.joined(ask.author, author)

    def _topics(self, ask: Ask, chosen: Indices) -> list[Topic]:
        """Topics near the query's subject that the named people work on, the first of them most."""
        model, names = self._model, [*self.basis.corpus.domain_names, ""]
        theirs = (1 / np.log2(np.arange(len(chosen)) + 2)) @ model.topics.interests[chosen]
        scores = rounded(theirs * cosines(self.basis.topic_vectors, ask.subject) ** 2)
        return [
            Topic(
                id=model.topic_ids[topic],
                label=model.topic_labels[topic],
                domain=names[model.topics.domains[topic]],
                score=_short(scores[topic] / scores.sum()),
            )
            for topic in largest(scores, _TOPICS_SHOWN)
        ]


def _why_short(ask: Ask, named: int, apart: Mask) -> list[str]:
    if named == ask.query.top:
        return []
    query = ask.query
    need = "the need" + " and the filters" * any((query.among, query.active_since, query.at, query.not_at))
    need += ", apart from existing co-authors" * bool((ask.eligible & apart).any())
    if named == (eligible := int((ask.eligible & ~apart).sum())):
        who = {0: "Nobody meets", 1: "Only one person meets"}.get(eligible, f"Only {eligible} people meet")
        return [f"{who} {need}."]
    return [f"Nothing ties this query to {eligible - named:,} of the {eligible:,} who meet {need}."]


def _short(score: float) -> float:
    return float(f"{score:.6g}")


def _no_database(design: WalkDesign, restarts: Floats) -> Floats:
    raise InterfieldError(
        "The cypher engine walks in the database, and files have none. Use the python engine."
    )
