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
from interfield.models.ranking.context import Context
from interfield.models.ranking.glossary import terms_for
from interfield.models.ranking.parts import part_for
from interfield.models.ranking.query import ResolvedQuery, resolve
from interfield.models.ranking.reasons import Labels, Reasons, citation_reasons
from interfield.models.walk.random_walk import AT_ONCE, CTL, Engine, MatrixEngine, WalkDesign
from interfield.schema.answers import WEAK, Answer, Collaborator, Topic
from interfield.schema.queries import Query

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
_TOPICS_SHOWN = 5
_COAUTHORS_SHOWN = 10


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
        """Pickle without the database connection, for use in another process."""
        return partial(Recommender, notices=self._notices), (self.context.corpus, self._model)

    def answer_all(
        self, queries: Iterable[Query], executor: Executor | None = None
    ) -> Iterator[Answer | InterfieldError]:
        """Yield each query's answer or error, in order.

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
        cites = self._labels and query.reasons and query.author and self.context.corpus.citations.nnz
        return query.engine != "python" or bool(cites)

    def _answer_together(self, queries: list[Query]) -> list[Answer | InterfieldError]:
        results: dict[int, Answer | InterfieldError] = {}
        groups: dict[tuple[str, str], dict[int, ResolvedQuery]] = defaultdict(dict)
        for place, query in enumerate(queries):
            try:
                groups[query.method, query.engine][place] = resolve(self.context, query)
            except InterfieldError as error:
                results[place] = error
        for (method, engine), group in groups.items():
            try:
                scores = self._score(method, engine, list(group.values()))
                results.update(zip(group, map(self._present, group.values(), scores), strict=True))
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

    def _present(self, query: ResolvedQuery, scores: Floats) -> Answer:
        scores = rounded(scores * query.eligible)
        apart = query.coauthors & (not query.asked.include_coauthors)
        chosen = largest(scores * ~apart, query.asked.top)
        known = largest(scores * apart, _COAUTHORS_SHOWN)
        reasons = None
        if query.asked.reasons:
            citing = citation_reasons(self.context, query.author, np.append(chosen, known), self._labels)
            reasons = Reasons(self.context, self._model, query, citing)
        weak = [] if query.strong else [WEAK + " These people are only the nearest." * bool(len(chosen))]
        return Answer(
            asker=None if query.author is None else self.context.directory.profile(query.author),
            method=query.asked.method,
            collaborators=self._people(query, chosen, scores, reasons),
            topics=self._topics(query, chosen),
            coauthors=self._people(query, known, scores, reasons),
            unknown_words=query.remarks.unknown_words,
            unmatched=query.remarks.unmatched,
            notices=[*weak, *self._notices, *query.remarks.notices, *_why_short(query, len(chosen), apart)],
            match="strong" if query.strong and len(chosen) + len(known) else "weak",
            terms=terms_for(self.context, [*query.keywords, *query.parts]),
        )

    def _people(
        self, query: ResolvedQuery, authors: Indices, scores: Floats, reasons: Reasons | None
    ) -> list[Collaborator]:
        context = self.context
        return [
            Collaborator(
                **vars(context.directory.profile(author)),
                score=_short(scores[author]),
                text_only=not self._joined(query, author, reasons),
                reasons=reasons.for_naming(author) if reasons else [],
                part=part_for(context, query.parts, author).text if len(query.parts) > 1 else "",
            )
            for author in authors.tolist()
        ]

    def _joined(self, query: ResolvedQuery, author: int, reasons: Reasons | None) -> bool:
        """Whether co-authors connect the asker to an author. It reuses the reasons' search, if any."""
        if reasons and reasons.introductions:
            return reasons.introductions.steps_to(author) is not None
        return query.author is not None and self.context.corpus.joined(query.author, author)

    def _topics(self, query: ResolvedQuery, chosen: Indices) -> list[Topic]:
        """Topics near the query's subject that the named people work on, the first of them most."""
        model, names = self._model, [*self.context.corpus.domain_names, ""]
        theirs = (1 / np.log2(np.arange(len(chosen)) + 2)) @ model.topics.interests[chosen]
        scores = rounded(theirs * cosines(self.context.topic_vectors, query.subject) ** 2)
        return [
            Topic(
                id=model.topic_ids[topic],
                label=model.topic_labels[topic],
                domain=names[model.topics.domains[topic]],
                score=_short(scores[topic] / scores.sum()),
            )
            for topic in largest(scores, _TOPICS_SHOWN)
        ]


def _why_short(query: ResolvedQuery, named: int, apart: Mask) -> list[str]:
    asked = query.asked
    if named == asked.top:
        return []
    need = "the need" + " and the filters" * any((asked.among, asked.active_since, asked.at, asked.not_at))
    need += ", apart from existing co-authors" * bool((query.eligible & apart).any())
    if named == (eligible := int((query.eligible & ~apart).sum())):
        who = {0: "Nobody meets", 1: "Only one person meets"}.get(eligible, f"Only {eligible} people meet")
        return [f"{who} {need}."]
    return [f"Nothing ties this query to {eligible - named:,} of the {eligible:,} who meet {need}."]


def _short(score: float) -> float:
    return float(f"{score:.6g}")


def _no_database(design: WalkDesign, restarts: Floats) -> Floats:
    raise InterfieldError(
        "The cypher engine walks in the database, and files have none. Use the python engine."
    )
