"""Jobs that fetch from the web for what is loaded, or load what they fetch."""

import logging
from dataclasses import replace
from os import PathLike
from typing import Any

from interfield.errors import Cure, InterfieldError, NotReadyError
from interfield.schema.answers import NoKnownWordError
from interfield.schema.queries import Query
from interfield.schema.reports import ContextReport, FetchReport, StartReport
from interfield.workspace.front.base import Base

log = logging.getLogger("interfield")

BUDGET = 400
"""Enough for every part of ``start``. OpenAlex allows 1,000 a day without a key."""


class Gathering(Base):
    def start(
        self, orcid: str, *, text: str, keywords: str, top: int = 10, budget: int = BUDGET
    ) -> StartReport:
        """Fetch the papers round a researcher and her question from OpenAlex, load, train and answer.

        ``budget`` is in filtered requests, and a search counts for ten. The same call again resumes.
        """
        from interfield.workspace.jobs import start

        query = Query(author=orcid or None, text=text, keywords=keywords, top=top)
        asker, folder, parts, spent, stopped = start.fetch(self._connection, orcid, text, keywords, budget)
        totals = start.learn(self._connection, folder)
        try:
            answer = self._current(lambda now: now.recommender).answer(replace(query, author=asker))
        except NoKnownWordError as error:
            if not stopped:
                raise
            raise InterfieldError(f"{error} {stopped}", Cure.RESUME) from error
        return StartReport(answer, parts, totals, budget, spent, stopped)

    def fetch_roster(self, out: str | PathLike[str], **options: Any) -> FetchReport:
        """Save the works of the roster's people, wherever they worked. Options are ``fetch_openalex``'s."""
        from interfield.workspace.jobs import fetching, roster

        people, unknown = roster.openalex_ids(self._connection)
        if not people:
            cause = "Nobody on the roster has an ORCID or an OpenAlex id" if unknown else "There is no roster"
            raise NotReadyError(f"{cause}.", Cure.LOAD_ROSTER)
        if unknown:
            log.warning("Left out until the roster gives their ORCID or OpenAlex id: %s.", "; ".join(unknown))
        return fetching.fetch_openalex(out, people=people, progress=self._connection.progress, **options)

    def fetch_contexts(self, *, limit: int | None = None, retry: bool = False) -> ContextReport:
        """Add the sentences in which the loaded papers cite. The same call again resumes.

        It asks about at most ``limit`` more papers, and with ``retry`` about those that gave nothing before.
        """
        from interfield.workspace.jobs import contexts

        return contexts.fetch(self._connection, limit, retry)
