"""What Interfield says of two people."""

from dataclasses import dataclass

from interfield.schema.answers import Profile, Reading, Reason, Subject
from interfield.schema.display import NotebookView


@dataclass(frozen=True)
class SharedVenue:
    name: str
    yours: int
    """How many of the asker's papers are there."""
    theirs: int


@dataclass(frozen=True)
class Letter:
    """A draft for the asker to edit and send."""

    to: Profile
    subject: str
    body: str


@dataclass(frozen=True)
class Together(NotebookView):
    asker: Profile
    partner: Profile
    together: list[Subject]
    """Best first."""
    chains: list[Reason]
    """Shortest chains of co-authors, each by way of another of the asker's."""
    citations: list[Reason]
    venues: list[SharedVenue]
    letters: list[Letter]
    """To the partner, and then to each person who has written with both."""
    notices: list[str]
    reading: Reading
    """The problem and the needs that the subjects and letters are about. Empty if there was no question."""
