"""Looking up what a workspace holds: people, papers, domains, topics and links."""

from collections.abc import Iterable, Sequence
from typing import Any

from interfield.graph import browser, library
from interfield.schema import details
from interfield.schema.answers import Domain, Profile, Reason
from interfield.schema.display import Table
from interfield.schema.institutions import InstitutionProfile
from interfield.schema.links import LabelledLink
from interfield.workspace.methods.base import WorkspaceBase
from interfield.workspace.operations import lookup


class LookupMethods(WorkspaceBase):
    def status(self) -> dict[str, bool]:
        """Say whether anything is loaded and trained. It raises if the database does not answer.

        >>> workspace.status()
        {'loaded': True, 'trained': True}
        """
        state = self._connection.state()
        return {"loaded": bool(state.revision), "trained": bool(state.model)}

    def notices(self) -> list[str]:
        """List the warnings that apply to every answer: demo data, an unfinished change, or a stale model."""
        return self._snapshots.read(lookup.notices)

    def methods(self) -> str:
        """Describe the data, the settings and the version in a paragraph for a paper's methods section."""
        return self._snapshots.read(lookup.methods)

    def overview(self) -> details.Overview:
        """Say what is loaded, and which model answers."""
        return self._snapshots.read(lookup.overview)

    def domains(self) -> Table[Domain]:
        """List the domains, with their sizes."""
        return Table(self._snapshots.read(lambda now: now.directory.domains()))

    def author(self, name_or_id: str) -> Profile:
        """Get one person. If several people have the name, it raises ``AmbiguousError``."""
        return self._snapshots.read(lambda now: lookup.profile(now, name_or_id))

    def find_authors(self, typed: str, limit: int = 20, offset: int = 0) -> Table[Profile]:
        """List people with a name part that begins with each typed word, the most published first."""
        directory = self._snapshots.read(lambda now: now.people)
        return Table(map(directory.profile, directory.search(typed, offset + limit)[offset:]))

    def candidates(self, typed: str) -> tuple[list[Profile], bool]:
        """List the people whom a name may mean, and say whether they match it exactly or only nearly."""
        directory = self._snapshots.read(lambda now: now.people)
        people, exact = directory.candidates(typed)
        return list(map(directory.profile, people)), exact

    def institutions(self, typed: str = "", limit: int | None = None) -> Table[details.Employer]:
        """List institutions, the largest first: all, or those that fit some typed words or initials."""
        posts = self._snapshots.read(lambda now: now.corpus.posts)
        return Table(posts.search(typed, limit or len(posts.ids)))

    def institution(self, name_or_id: str) -> InstitutionProfile:
        """Profile an institution, or with ``"roster"`` the roster: strengths, growth and partners."""
        from interfield.answers.institutions import profile

        return self._snapshots.read(lambda now: profile(now.directory.corpus, now.terms, name_or_id))

    def career(self, name_or_id: str) -> details.Career:
        """Get a person with their institutions, papers, interests and co-authors."""
        return self._snapshots.read(lambda now: lookup.career(now, name_or_id))

    def topics(self, domain: str | None = None) -> Table[details.TopicSummary]:
        """List the model's topics, of all domains or of one."""
        return Table(self._snapshots.read(lambda now: lookup.topics(now, domain)))

    def topic(self, id: str) -> details.TopicDetails:
        """Get a topic with its experts, papers and aligned topics."""
        return self._snapshots.read(lambda now: lookup.topic(now, id))

    def meetings(self, domain: str, other: str, top: int = 20) -> Table[details.Meeting]:
        """List the pairs of topics on which two domains meet, the strongest first."""
        return Table(self._snapshots.read(lambda now: lookup.meetings(now, domain, other, top)))

    def paper(self, id: str) -> details.PaperDetails:
        """Get a paper with its authors and topics."""
        return self._snapshots.read(lambda now: lookup.paper(now, id))

    def links(
        self, source: str | None = None, target: str | None = None, limit: int = 100, offset: int = 0
    ) -> Table[LabelledLink]:
        """List the links from one paper or page, to one, or between two, the most influential first."""
        return Table(self._snapshots.read(lambda now: lookup.links(now, source, target, limit, offset)))

    def captions(self, reasons: Iterable[Reason]) -> details.Captions:
        """Get the names and titles behind the ids in some reasons."""
        listed = list(reasons)
        return self._snapshots.read(lambda now: lookup.captions(now, listed))

    def query(self, name: str, /, **parameters: Any) -> Table[dict[str, Any]]:
        """Run a query of the Cypher library, and get its rows. The server refuses it if it writes."""
        self._connection.state()
        return Table(library.find(name).run(self._connection.database, parameters))

    def browser_link(
        self, authors: Sequence[str] = (), papers: Sequence[str] = (), topics: Sequence[str] = ()
    ) -> str | None:
        """Get an address that shows these nodes in Neo4j Browser, if the database is the private one."""
        ports = self._connection.browser_ports()
        return browser.link(ports, browser.subgraph(authors, papers, topics)) if ports else None
