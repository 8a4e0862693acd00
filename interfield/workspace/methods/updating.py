"""Keeping a workspace up to date, and the saved questions that each update asks again."""

from concurrent.futures import Executor

from interfield.schema.queries import Query
from interfield.schema.updates import SavedQuestion, UpdateReport
from interfield.workspace.methods.base import AnyPath, WorkspaceBase, writes


class UpdateMethods(WorkspaceBase):
    @writes
    def update(
        self, *files: AnyPath, domain: str | None = None, executor: Executor | None = None
    ) -> UpdateReport:
        """Load the files that are new, or with none repeat the fetches. Then bring the model up to date.

        >>> workspace.update(papers).new_papers
        0
        """
        from interfield.workspace.operations import updating

        return updating.update(self._connection, files, domain, executor)

    def last_update(self) -> UpdateReport | None:
        """Get the report of the latest update that found news or had a failure."""
        from interfield.workspace.operations import questions

        return questions.last_report(self._connection)

    @writes
    def save_question(self, query: Query) -> SavedQuestion:
        """Save a question. Every update asks it again, and reports the people who are new in its answer."""
        from interfield.workspace.operations import questions

        return questions.save(self._connection, query)

    def questions(self) -> list[SavedQuestion]:
        """List the saved questions."""
        from interfield.workspace.operations import questions

        return questions.listed(self._connection)

    @writes
    def remove_question(self, id: str) -> None:
        """Stop asking a saved question."""
        from interfield.workspace.operations import questions

        questions.remove(self._connection, id)
