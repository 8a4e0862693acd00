"""Correcting people, the roster, institutions and domains, and undoing corrections."""

from interfield.errors import InterfieldError
from interfield.schema import details, reports
from interfield.schema.answers import Domain, Profile
from interfield.schema.erasure import Erasure
from interfield.schema.roster import Listed
from interfield.workspace.methods.base import AnyPath, writes
from interfield.workspace.methods.lookup import LookupMethods


class CorrectionMethods(LookupMethods):
    def review_authors(self, *, roster: bool = False) -> list[reports.Doubt]:
        """List the people who may have been wrongly merged or split, the most important case first.

        With ``roster``, only the cases of people on the roster are listed.
        """
        from interfield.workspace.operations import people

        return self._snapshots.read(lambda now: people.review(now, roster))

    @writes
    def merge_authors(self, *ids: str) -> Profile:
        """Merge several authors into one person, who keeps the first id."""
        from interfield.workspace.operations import people

        return self.author(people.merge_people(self._connection, ids))

    @writes
    def split_author(self, id: str, *papers: str) -> Profile:
        """Move some of a person's papers to a new author of the same name, and get that author."""
        from interfield.workspace.operations import people

        return self.author(people.split_person(self._connection, id, papers))

    @writes
    def rename_author(self, id: str, name: str) -> Profile:
        """Show a person under another name. They can still be found by the names on their papers."""
        from interfield.workspace.operations import people

        return self.author(people.rename_person(self._connection, id, name))

    @writes
    def describe_author(
        self, id: str, *, interests: str | None = None, named: bool | None = None
    ) -> details.Career:
        """Set what a person says of themselves. What is None stays as it is, and no training is needed.

        ``interests`` has semicolons between its entries. With ``named`` false, no answer names them.
        """
        from interfield.workspace.operations import people

        people.edit_statement(self._connection, person := self.author(id), interests, named)
        return self.career(person.id)

    @writes
    def confirm_authors(self, *ids: str) -> None:
        """Confirm that each of these authors is one real person, and that no two of them are the same."""
        from interfield.workspace.operations import people

        people.confirm_people(self._connection, ids)

    def preview_forgetting(self, id: str) -> Erasure | None:
        """Say whom and what ``forget_author`` would remove. None if they are forgotten already."""
        from interfield.workspace.operations import forgetting

        return forgetting.preview(self._connection, id)

    @writes
    def forget_author(self, id: str, *, undo: bool = False) -> reports.Totals:
        """Remove a person, and keep them out of later loads until this is undone."""
        from interfield.workspace.operations import forgetting

        self._snapshots.clear()
        return (forgetting.undo if undo else forgetting.forget)(self._connection, id)

    @writes
    def load_roster(self, sheet: AnyPath) -> list[Listed]:
        """Replace the roster. Rows that match nobody are kept, and matched again after each load."""
        from interfield.workspace.operations import roster

        roster.load(self._connection, sheet)
        return self.roster()

    def roster(self) -> list[Listed]:
        """List the roster's rows, each with the author that it matches, or else with the candidates."""
        from interfield.workspace.operations import roster

        return list(self._snapshots.read(roster.listed))

    @writes
    def accept_match(self, name: str, person: str) -> list[Listed]:
        """Match the roster's row with this name or id to a person, and get the roster."""
        from interfield.workspace.operations import roster

        roster.accept(self._connection, name, self._published(person))
        return self.roster()

    @writes
    def reject_match(self, name: str, person: str | None = None) -> list[Listed]:
        """Rule out a person as the match of the row with this name or id: by default, its present match."""
        from interfield.workspace.operations import roster

        roster.reject(self._connection, name, person and self._published(person))
        return self.roster()

    def _published(self, name_or_id: str) -> str:
        """Return an author's id. A row cannot match someone who has no paper."""
        return self._snapshots.read(lambda now: now.corpus.author_ids[now.directory.author(name_or_id)])

    @writes
    def clear_roster(self) -> None:
        """Remove the roster."""
        from interfield.workspace.operations import roster

        roster.clear(self._connection)

    @writes
    def merge_institutions(self, *ids: str) -> details.Employer:
        """Merge several institutions into one, which keeps the first one's id and name."""
        from interfield.workspace.operations import institutions

        return self._institution(institutions.merge(self._connection, ids))

    @writes
    def split_institution(self, id: str, *spellings: str) -> details.Employer:
        """Move some of an institution's spellings to a new institution, and get the new one."""
        from interfield.workspace.operations import institutions

        return self._institution(institutions.split(self._connection, id, spellings))

    @writes
    def rename_institution(self, id: str, name: str) -> details.Employer:
        """Show an institution under another name."""
        from interfield.workspace.operations import institutions

        return self._institution(institutions.rename(self._connection, id, name))

    def _institution(self, id: str) -> details.Employer:
        posts = self._snapshots.read(lambda now: now.corpus.posts)
        return posts.employer(posts.named(id)[0])

    @writes
    def assign_domains(self, sheet: AnyPath) -> list[Domain]:
        """Give a domain to each paper that has none, from a sheet of venues and their domains."""
        from interfield.workspace.operations import domains

        domains.assign(self._connection, sheet)
        return self.domains()

    @writes
    def discover_domains(
        self, count: int | None = None, *, all: bool = False, fine: bool = False
    ) -> list[Domain]:
        """Group the papers that are in no domain, or ``all``. With ``fine``, all go into subfields."""
        from interfield.workspace.operations import discovery

        if all or fine:
            discovery.regroup(self._connection, count, fine)
        else:
            discovery.discover(self._connection, count)
        return self.domains()

    @writes
    def rename_domain(self, old: str, new: str) -> list[Domain]:
        """Give a domain a name that no other has."""
        from interfield.workspace.operations import domains

        domains.rename(self._connection, [old], new, merging=False)
        return self.domains()

    @writes
    def merge_domains(self, *names: str, into: str | None = None) -> list[Domain]:
        """Make one domain of several. By default it takes the first one's name."""
        from interfield.workspace.operations import domains

        if len(names) + bool(into) < 2:
            raise InterfieldError("Name at least two domains.")
        domains.rename(self._connection, names, into or names[0], merging=True)
        return self.domains()

    def corrections(self) -> list[reports.Correction]:
        """List the corrections of people, institutions, domains, the roster and links, the latest first."""
        from interfield.workspace.operations import corrections

        return corrections.listed(self._connection)

    @writes
    def undo(self, id: str) -> None:
        """Undo one correction. It is refused while a later correction depends on it."""
        from interfield.workspace.operations import corrections

        corrections.undo(self._connection, id)
