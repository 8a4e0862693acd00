"""Fetching papers and citing sentences from online services."""

import logging
from dataclasses import replace
from typing import Unpack

from interfield.errors import Cure, InterfieldError, NotReadyError
from interfield.schema import reports
from interfield.schema.answers import NoKnownWordError
from interfield.schema.operations import BUDGET, FetchKeywords, FetchOptions
from interfield.schema.options import takes
from interfield.schema.queries import Query
from interfield.workspace.methods.base import AnyPath, WorkspaceBase, writes

log = logging.getLogger("interfield")


class FetchMethods(WorkspaceBase):
    @writes
    def start(
        self, orcid: str, *, text: str, keywords: str, top: int = 10, budget: int = BUDGET
    ) -> reports.StartReport:
        """Fetch papers near a researcher and their question from OpenAlex, then load, train and answer.

        ``budget`` is in filtered requests, and a search counts for ten. The same call again resumes.
        """
        from interfield.workspace.operations import start

        query = Query(author=orcid or None, text=text, keywords=keywords, top=top)
        asker, folder, parts, spent, stopped = start.fetch(self._connection, orcid, text, keywords, budget)
        totals = start.learn(self._connection, folder, asker)
        try:
            answer = self._snapshots.read(lambda now: now.recommender.answer(replace(query, author=asker)))
        except NoKnownWordError as error:
            if not stopped:
                raise
            raise InterfieldError(f"{error} {stopped}", Cure.RESUME) from error
        return reports.StartReport(answer, parts, totals, budget, spent, stopped)

    @takes(FetchOptions)
    def fetch_roster(self, out: AnyPath, **options: Unpack[FetchKeywords]) -> reports.FetchReport:
        """Save the works of the roster's people, wherever they worked, as ``fetch_openalex`` does."""
        from interfield.workspace.operations import fetching, roster

        people, unknown = roster.openalex_ids(self._connection)
        if not people:
            cause = "Nobody on the roster has an ORCID or an OpenAlex id" if unknown else "There is no roster"
            raise NotReadyError(f"{cause}.", Cure.LOAD_ROSTER)
        if unknown:
            log.warning("Left out until the roster gives their ORCID or OpenAlex id: %s.", "; ".join(unknown))
        return fetching.fetch_openalex(out, people=people, progress=self._connection.progress, **options)

    @writes
    def fetch_contexts(self, *, limit: int | None = None, retry: bool = False) -> reports.ContextReport:
        """Add the sentences in which the loaded papers cite. The same call again resumes.

        It asks about at most ``limit`` more papers, and with ``retry`` about those that gave nothing before.
        """
        from interfield.workspace.operations import contexts

        return contexts.fetch(self._connection, limit, retry)
