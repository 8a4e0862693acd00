"""Looking up people, topics, papers and links."""

from collections.abc import Iterable, Sequence
from typing import Any

from interfield.graph import browser, library
from interfield.schema.answers import Domain, Profile, Reason
from interfield.schema.details import (
    Captions,
    Career,
    Meeting,
    Overview,
    PaperDetails,
    TopicDetails,
    TopicSummary,
)
from interfield.schema.display import Table
from interfield.schema.links import LabelledLink
from interfield.workspace.front.base import Base
from interfield.workspace.jobs import lookup


class Looking(Base):
    def overview(self) -> Overview:
        """What is loaded, and which model answers."""
        return self._current(lookup.overview)

    def domains(self) -> Table[Domain]:
        return Table(self._current(lambda now: now.directory).domains())

    def author(self, name_or_id: str) -> Profile:
        directory = self._current(lambda now: now.directory)
        return directory.profile(directory.author(name_or_id))

    def find_authors(self, typed: str, limit: int = 20, offset: int = 0) -> Table[Profile]:
        """People with a name part that begins with each typed word, the most published first."""
        directory = self._current(lambda now: now.directory)
        return Table(map(directory.profile, directory.search(typed, offset + limit)[offset:]))

    def career(self, name_or_id: str) -> Career:
        """A person with their institutions, papers, interests and co-authors."""
        return self._current(lambda now: lookup.career(now, name_or_id))

    def topics(self, domain: str | None = None) -> Table[TopicSummary]:
        return Table(self._current(lambda now: lookup.topics(now, domain)))

    def topic(self, id: str) -> TopicDetails:
        return self._current(lambda now: lookup.topic(now, id))

    def meetings(self, domain: str, other: str, top: int = 20) -> Table[Meeting]:
        """Which topics of two domains meet, the strongest pair first."""
        return Table(self._current(lambda now: lookup.meetings(now, domain, other, top)))

    def paper(self, id: str) -> PaperDetails:
        return self._current(lambda now: lookup.paper(now, id))

    def links(
        self, source: str | None = None, target: str | None = None, limit: int = 100, offset: int = 0
    ) -> Table[LabelledLink]:
        """The links from one paper or page, to one, or between two. The most influential come first."""
        return Table(self._current(lambda now: lookup.links(now, source, target, limit, offset)))

    def query(self, name: str, /, **parameters: Any) -> Table[dict[str, Any]]:
        """The rows of a query in the Cypher library. The server refuses it if it writes."""
        self._connection.state()
        return Table(library.find(name).run(self._connection.database, parameters))

    def browser_link(
        self, authors: Sequence[str] = (), papers: Sequence[str] = (), topics: Sequence[str] = ()
    ) -> str | None:
        """An address that shows these nodes in Neo4j Browser, if the database is the private one."""
        ports = self._connection.browser_ports()
        return browser.link(ports, browser.subgraph(authors, papers, topics)) if ports else None

    def captions(self, reasons: Iterable[Reason]) -> Captions:
        """The names and titles behind the ids in some reasons."""
        listed = list(reasons)
        return self._current(lambda now: lookup.captions(now, listed))
