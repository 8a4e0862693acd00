"""People, topics, papers and links, read from the graph as typed records."""

from dataclasses import dataclass

from interfield import limits
from interfield.graph.database import Database
from interfield.graph.link_store import labelled_link
from interfield.schema import details
from interfield.schema.answers import Profile, Topic
from interfield.schema.links import LabelledLink

_LISTED = 12


@dataclass(frozen=True)
class Lookup:
    """Topics are those of the model with this id. A method returns None for an id that the graph lacks."""

    database: Database
    model: str | None

    def career(self, profile: Profile) -> details.Career | None:
        for posts, works, interests, ties in self.database.read(
            "look/career", model=self.model, id=profile.id, largest_team=limits.LARGEST_TEAM
        ):
            return details.Career(
                **vars(profile),
                institutions=[details.Post(**post) for post in posts],
                works=[details.Work(**work) for work in works],
                interests=[Topic(**topic) for topic in interests],
                coauthors=[details.Tie(**tie) for tie in ties],
            )
        return None

    def topics(self, domain: str | None) -> list[details.TopicSummary]:
        rows = self.database.read("look/topics", model=self.model, domain=domain)
        return [details.TopicSummary(**row) for row in rows]

    def topic(self, id: str) -> details.TopicDetails | None:
        rows = self.database.read("look/topic", model=self.model, id=id, top=_LISTED)
        for summary, experts, works, aligned in rows:
            return details.TopicDetails(
                **summary,
                experts=[details.Specialist(**expert) for expert in experts],
                works=[details.Work(**work) for work in works],
                aligned=[Topic(**other) for other in aligned],
            )
        return None

    def meetings(self, domain: str, other: str, top: int) -> list[details.Meeting]:
        rows = self.database.read("look/meetings", model=self.model, domain=domain, other=other, top=top)
        return [details.Meeting(*row) for row in rows]

    def paper(self, id: str) -> details.PaperDetails | None:
        for fields, authors, about in self.database.read("look/paper", model=self.model, id=id):
            names = [details.Name(**author) for author in authors]
            return details.PaperDetails(**fields, authors=names, topics=[Topic(**topic) for topic in about])
        return None

    def paper_with_alias(self, id: str) -> str | None:
        return next((row["id"] for row in self.database.read("look/paper_alias", id=id)), None)

    def links(self, source: str | None, target: str | None, limit: int, offset: int) -> list[LabelledLink]:
        rows = self.database.read("look/links", source=source, target=target, limit=limit, offset=offset)
        return list(map(labelled_link, rows))

    def overview(self) -> tuple[int, str]:
        """Return the number of wiki pages, and when the model was trained."""
        [(pages, trained_at)] = self.database.read("look/overview", model=self.model)
        return pages, trained_at
