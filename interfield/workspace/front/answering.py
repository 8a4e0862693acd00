"""Questions."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Any

from interfield.errors import InterfieldError
from interfield.schema.answers import Answer
from interfield.schema.queries import Query
from interfield.workspace.front.base import Base


class Answering(Base):
    def recommend(self, author: str | None = None, **options: Any) -> Answer:
        """Answer one query. The options are the fields of ``Query``."""
        query = Query(author=author, **options)
        return self._current(lambda now: now.recommender).answer(query)

    def recommend_all(
        self, queries: Iterable[Query], *, executor: Executor | None = None
    ) -> Iterator[Answer | InterfieldError]:
        """For each query in turn, its answer or what is wrong with it, all from the same model."""
        return self._current(lambda now: now.recommender).answer_all(queries, executor)
