"""What a user has said about a bibliography, beyond its files. Merging obeys it at every load."""

from dataclasses import dataclass, field

from interfield.schema.records import Member


@dataclass(frozen=True)
class Authorship:
    """One name on one paper. The paper is known by any of its ids, since a load may change the first."""

    papers: tuple[str, ...]
    name: str
    position: int
    """From 0. It tells two namesakes on one paper apart."""


@dataclass(frozen=True)
class Corrections:
    people: dict[str, list[Authorship]] = field(default_factory=dict)
    """For a person's id, authorships that are certainly theirs, and so nobody else's."""
    merged_ids: dict[str, str] = field(default_factory=dict)
    """For the id of a person who was merged into another, the other's."""
    forgotten: dict[str, list[str]] = field(default_factory=dict)
    """For the digest of a forgotten person's id, the digests that tell them in a record."""
    venue_domains: dict[str, list[str]] = field(default_factory=dict)
    """By the venue's folded name."""
    discovered_domains: dict[str, str] = field(default_factory=dict)
    """By the paper's id."""
    domain_names: dict[str, str] = field(default_factory=dict)
    """For a domain as its source names it, the name that it goes by."""
    roster: list[Member] = field(default_factory=list)
