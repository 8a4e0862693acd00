"""What forgetting a person takes away, and what it leaves."""

from dataclasses import dataclass

from interfield.schema.details import Work
from interfield.schema.display import NotebookView


@dataclass(frozen=True)
class Erasure(NotebookView):
    """Who an id means, and what forgetting them would do."""

    id: str
    name: str
    other_names: list[str]
    orcid: str
    email: str
    institutions: list[str]
    removed_papers: list[Work]
    """The papers that they wrote alone, which go with them."""
    shared_papers: list[Work]
    """The papers that stay, under their other authors."""
    roster_rows: int
    questions: int
    """The number of saved questions that depend on this person, as those asked in their name do."""
    namesakes: list[str]
    """The ids of other people who could go by the same name. They stay."""
    copies: list[str]
    """Backups and earlier graphs in the workspace's folder. They are left as they are."""
