"""The user's word on people and domains."""

from os import PathLike

from interfield.errors import InterfieldError
from interfield.schema.answers import Domain, Profile
from interfield.schema.reports import Doubt, Listed, Totals
from interfield.workspace.front.looking import Looking


class Correcting(Looking):
    def review_authors(self) -> list[Doubt]:
        """The people who may have been wrongly merged or split, the weightiest case first."""
        from interfield.workspace.jobs import people

        return people.review(self._connection)

    def merge_authors(self, *ids: str) -> Profile:
        """Say that these are one person, who keeps the first id."""
        from interfield.workspace.jobs import people

        return self.author(people.merge_people(self._connection, ids))

    def split_author(self, id: str, *papers: str) -> Profile:
        """Say that some of a person's papers are a namesake's, and get the namesake."""
        from interfield.workspace.jobs import people

        return self.author(people.split_person(self._connection, id, papers))

    def confirm_authors(self, *ids: str) -> None:
        """Say that each of these is one person, and a different one."""
        from interfield.workspace.jobs import people

        people.confirm_people(self._connection, ids)

    def forget_author(self, id: str, *, undo: bool = False) -> Totals:
        """Remove a person, and keep them out of later loads until this is undone."""
        from interfield.workspace.jobs import people

        self._snapshot = None
        return (people.remember if undo else people.forget)(self._connection, id)

    def load_roster(self, sheet: str | PathLike[str]) -> list[Listed]:
        """Replace the roster. Rows that match nobody are kept, and matched again after each load."""
        from interfield.workspace.jobs import roster

        return roster.load(self._connection, sheet)

    def roster(self) -> list[Listed]:
        from interfield.workspace.jobs import roster

        return roster.listed(self._connection)

    def clear_roster(self) -> None:
        from interfield.workspace.jobs import roster

        roster.clear(self._connection)

    def assign_domains(self, sheet: str | PathLike[str]) -> list[Domain]:
        """Give domains by venue, from a sheet of the two, to the papers whose records have none."""
        from interfield.workspace.jobs import domains

        domains.assign(self._connection, sheet)
        return self.domains()

    def discover_domains(self, count: int | None = None) -> list[Domain]:
        """Group the papers that are in no domain. It replaces an earlier discovery."""
        from interfield.workspace.jobs import domains

        domains.discover(self._connection, count)
        return self.domains()

    def rename_domain(self, old: str, new: str) -> list[Domain]:
        from interfield.workspace.jobs import domains

        domains.rename(self._connection, [old], new, merging=False)
        return self.domains()

    def merge_domains(self, *names: str, into: str | None = None) -> list[Domain]:
        """Make one domain of several. By default it takes the first one's name."""
        from interfield.workspace.jobs import domains

        if len(names) + bool(into) < 2:
            raise InterfieldError("Name at least two domains.")
        domains.rename(self._connection, names, into or names[0], merging=True)
        return self.domains()
