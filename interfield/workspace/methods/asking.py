"""Asking for collaborators, papers, joint subjects, teams and reviewers."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Unpack, overload

from interfield.answers.recommend.recommender import Result
from interfield.errors import InterfieldError
from interfield.models.walk.random_walk import AT_ONCE
from interfield.schema.answers import Answer
from interfield.schema.display import Table
from interfield.schema.options import takes
from interfield.schema.papers import FoundPapers, PaperKeywords, PaperQuery
from interfield.schema.queries import (
    Pair,
    PairKeywords,
    Query,
    QueryKeywords,
    ReviewerKeywords,
    ReviewerQuery,
    TeamKeywords,
    TeamQuery,
)
from interfield.schema.reviewers import Reviewers, Submission
from interfield.schema.teams import CallNeeds, Team
from interfield.schema.together import Together
from interfield.workspace.batching import Batcher
from interfield.workspace.methods.base import WorkspaceBase
from interfield.workspace.store.connection import Connection


class AskingMethods(WorkspaceBase):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._batcher = Batcher(self._answer_batch, AT_ONCE)

    @takes(Query)
    def recommend(self, author: str | None = None, **options: Unpack[QueryKeywords]) -> Answer:
        """Name people to work with, why, and on what. The options are the fields of ``Query``.

        >>> answer = workspace.recommend(keywords="image segmentation", top=2)
        >>> [person.homes for person in answer.collaborators]
        [['Machine Learning'], ['Machine Learning']]
        """
        query = Query(author=author, **options)
        if not query.author or query.engine != "python":
            return self._snapshots.read(lambda now: now.recommender.answer(query))
        if isinstance(answer := self._batcher(query), InterfieldError):  # Walks cost less in a batch.
            raise answer
        return answer

    def _answer_batch(self, queries: list[Query]) -> list[Answer | InterfieldError]:
        return self._snapshots.read(lambda now: list(now.recommender.answer_all(queries)))

    @overload
    def recommend_all(
        self, queries: Iterable[Query], *, executor: Executor | None = None
    ) -> Iterator[Answer | InterfieldError]: ...

    @overload
    def recommend_all(
        self, queries: Iterable[Query | Pair], *, executor: Executor | None = None
    ) -> Iterator[Result]: ...

    def recommend_all(
        self, queries: Iterable[Query | Pair], *, executor: Executor | None = None
    ) -> Iterator[Result]:
        """Yield each query's answer, or what is wrong with it, all from the same model.

        >>> asked = [Query(keywords="image segmentation"), Query(author="Nobody")]
        >>> [type(result).__name__ for result in workspace.recommend_all(asked)]
        ['Answer', 'NotFoundError']
        """
        return self._snapshots.read(lambda now: now.recommender).answer_all(queries, executor)

    @takes(PaperQuery)
    def search_papers(self, text: str | None = None, **options: Unpack[PaperKeywords]) -> FoundPapers:
        """Find papers by meaning, each with its best sentence. The options are the fields of ``PaperQuery``.

        >>> workspace.search_papers("wild bees", top=1).papers[0].shows
        ['wild bees']
        """
        from interfield.workspace.operations import lookup

        query = PaperQuery(text=text, **options)
        return self._snapshots.read(lambda now: lookup.papers(now, query))

    @takes(Pair)
    def together(self, author: str, partner: str, **question: Unpack[PairKeywords]) -> Together:
        """Say what two people could work on and what ties them, and draft letters. None is sent.

        If the question that led to the partner is given, the subjects and the letters are about it.

        >>> partner = workspace.recommend("Maya Placeholder", top=1).collaborators[0]
        >>> workspace.together("Maya Placeholder", partner.id).together == partner.together
        True
        """
        pair = Pair(author, partner, **question)
        return self._snapshots.read(lambda now: now.recommender.together(pair))

    @takes(TeamQuery)
    def team(self, *needs: str, **options: Unpack[TeamKeywords]) -> Table[Team]:
        """Name different teams that cover the needs, best first. The options are the fields of ``TeamQuery``.

        >>> (team,) = workspace.team("image segmentation", "wild bees", teams=1)
        >>> team.uncovered
        []
        """
        query = TeamQuery(needs=needs, **options)
        return Table(self._snapshots.read(lambda now: now.team_builder.teams(query)))

    def propose_needs(self, text: str) -> CallNeeds:
        """Read a funding call: the expertise that it needs, each with its sentence, and what it rules out."""
        return self._snapshots.read(lambda now: now.team_builder.propose(text))

    @takes(ReviewerQuery)
    def reviewers(self, *proposals: Submission, **options: Unpack[ReviewerKeywords]) -> Table[Reviewers]:
        """Name independent reviewers for each proposal. The options are the fields of ``ReviewerQuery``.

        >>> (found,) = workspace.reviewers(Submission("s1", "wild bees", ["Maya Placeholder"]), top=3)
        >>> [one.why[0].kind for one in found.conflicts if one.name == "Maya Placeholder"]
        ['applicant']
        """
        from interfield.workspace.operations import roster

        query = ReviewerQuery(**options)
        return Table(
            self._snapshots.read(
                lambda now: now.reviewer_finder.reviewers(proposals, query, roster.listed(now))
            )
        )
