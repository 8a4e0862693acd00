"""Whom each row of a roster means.

The user's word comes first, then an ORCID, an id or an e-mail address. A name is enough only if nothing puts
it in doubt, since a wrong match gives one person's address and department to another. A doubtful match waits.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from interfield import limits
from interfield.resolution.name_frequency import NameFrequency
from interfield.resolution.roster_rows import accepted_for, are_one_person, row_id
from interfield.schema.records import Author, Corrections, Member, Person, namespace
from interfield.text.departments import departments_in
from interfield.text.emails import employer_domain
from interfield.text.folding import name_key
from interfield.text.names import FoldedName, name_of

Bylines = Callable[[Collection[str]], Iterable[Sequence[Person]]]
"""Gives the authors of each paper by the people with these ids. It may give other papers' too."""

_CANDIDATES_SHOWN = 4
_MOST_COMPARED = 2_000
_HOME_SHARE = 0.2
"""An institution is the roster's own if this share of its people, two at least, have written from there."""


@dataclass(frozen=True)
class RosterMatch:
    author: Author | None
    why_not: str = ""
    doubtful: Author | None = None
    """The one person whom the row may mean, if that waits for acceptance."""
    several: tuple[Author, ...] = ()
    """The people who fit it equally well, if there are two or more."""


def with_roster(authors: list[Author], said: Corrections, bylines: Bylines) -> list[Author]:
    """Add the roster's details to the authors on it. Someone with two rows is in both departments."""
    rows: dict[str, list[Member]] = defaultdict(list)
    for row, match in zip(said.roster, Matching(authors, said, bylines).matches(), strict=True):
        if match.author:
            rows[match.author.id].append(row)
    return [_listed(author, rows[author.id]) if author.id in rows else author for author in authors]


class Matching:
    def __init__(self, authors: Sequence[Author], said: Corrections, bylines: Bylines) -> None:
        self._authors, self._said, self._bylines = authors, said, bylines

    def matches(self) -> list[RosterMatch]:
        """Return a match for each row of the roster. An e-mail that several names share is an office's."""
        roster = self._said.roster
        sharing = Counter(email for email, _ in {(row.email, name_key(row.name)) for row in roster})
        rows = [replace(row, email="") if sharing[row.email] > 1 else row for row in roster]
        keyed = [self._by_key(row, as_listed) for row, as_listed in zip(rows, roster, strict=True)]
        found = [match or self._by_name(row) for match, row in zip(keyed, roster, strict=True)]
        if not (
            claims := [(row, match.author) for row, match in zip(rows, found, strict=True) if match.author]
        ):
            return found
        doubts = _Doubts(claims, self._bylines, NameFrequency(names_of(one)[0] for one in self._authors))
        for at, (row, match) in enumerate(zip(rows, found, strict=True)):
            if match.author and not keyed[at] and (doubt := doubts.about(row, match.author)):
                found[at] = RosterMatch(None, f"{doubt} Accept the match if it is right.", match.author)
        return found

    def rows_of(self, author: Author) -> list[Member]:
        """Return the rows that match an author, or else the only one that waits for them under their name."""
        pairs = list(zip(self._said.roster, self.matches(), strict=True))
        if matched := [row for row, match in pairs if match.author == author]:
            return matched
        waiting = [row for row, match in pairs if match.doubtful == author]
        return waiting if len(waiting) == 1 and _agree_in_full(waiting[0], author) else []

    def near(self, row: Member) -> list[Author]:
        """Return the people whom an unmatched row may mean, the likeliest first."""
        from rapidfuzz import fuzz

        found: dict[str, Author] = {}
        for name in _names_in(row):
            lists = (self._by_word.get(word, []) for word in (*name.given, *name.family))
            sharing = {one.id: one for people in lists if len(people) <= _MOST_COMPARED for one in people}
            alike = [author for author in sharing.values() if any(map(name.resembles, names_of(author)))]
            found |= {author.id: author for author in [*alike, *self._fitting(name)]}
        key, open_ = name_key(row.name), [one for one in found.values() if not self._is_rejected(row, one)]
        ranked = sorted(open_, key=lambda author: (-fuzz.ratio(key, name_key(author.name)), author.id))
        return ranked[:_CANDIDATES_SHOWN]

    def _by_key(self, row: Member, as_listed: Member) -> RosterMatch | None:
        if len(accepted := self._keyed.get(accepted_for(self._said, as_listed), [])) == 1:
            return RosterMatch(accepted[0])
        name = name_of(Person(row.name))
        for key in (row.orcid, row.id, row.email):
            found = [one for one in self._keyed.get(key, []) if not self._is_rejected(as_listed, one)]
            # A staff number may happen to be some stranger's id in a database.
            if key == row.id and row.name:
                found = [one for one in found if any(own.family[-1] in name.slug for own in names_of(one))]
            if found:
                return RosterMatch(found[0]) if len(found) == 1 else _several(found, key)
        return None

    def _by_name(self, row: Member) -> RosterMatch:
        if row_id(row) in self._said.roster_rejections:
            return RosterMatch(None, "Its match was rejected. Accept another, if they have a loaded paper.")
        if not row.name:
            return RosterMatch(None, "No loaded paper has this id. Add their name, or load their papers.")
        names = _names_in(row)
        slugs = {name.slug for name in names}
        fitting = list({author.id: author for name in names for author in self._fitting(name)}.values())
        possible = [author for author in fitting if not (author.orcid and row.orcid)]
        shown = [author for author in possible if names_of(author)[0].slug == names[0].slug]
        used = [author for author in possible if any(own.slug in slugs for own in names_of(author))]
        if found := shown or used or possible:
            return RosterMatch(found[0]) if len(found) == 1 else _several(found, "the name")
        if fitting:
            return RosterMatch(
                None, f"{fitting[0].name} ({fitting[0].id}) has another ORCID. Check the row's."
            )
        cure = "Check its spelling, or add an ORCID and fetch their papers."
        return RosterMatch(None, f"No loaded paper has this name. {cure}")

    def _is_rejected(self, row: Member, author: Author) -> bool:
        rejected = self._said.roster_rejections.get(row_id(row), [])
        return any(id in rejected for id in (author.id, *author.aliases))

    def _fitting(self, name: FoldedName) -> list[Author]:
        """That Ana Ruiz has also signed as A. Ruiz does not make her Alba Ruiz."""

        def fits(author: Author) -> bool:
            names = names_of(author)
            return any(map(name.fits, [own for own in names if not own.initials_only] or names))

        return list(filter(fits, self._by_block.get(name.block, [])))

    @cached_property
    def _keyed(self) -> dict[str, list[Author]]:
        keyed = defaultdict(list)
        for author in self._authors:
            ids = [author.id, *author.aliases]
            # A sheet gives a source's id without Interfield's prefix.
            bare = [id.partition(":")[2] for id in ids if namespace(id)]
            for key in {*ids, *bare, author.orcid, author.email} - {""}:
                keyed[key].append(author)
        return keyed

    @cached_property
    def _by_block(self) -> dict[str, list[Author]]:
        blocks = defaultdict(list)
        for author in self._authors:
            for block in {name.block for name in names_of(author)}:
                blocks[block].append(author)
        return blocks

    @cached_property
    def _by_word(self) -> dict[str, list[Author]]:
        words = defaultdict(list)
        for author in self._authors:
            for word in {word for name in names_of(author) for word in name.whole_words}:
                words[word].append(author)
        return words


class _Doubts:
    """Weighs a match by name against the other rows, and the people whom those seem to mean."""

    def __init__(
        self, claims: list[tuple[Member, Author]], bylines: Bylines, frequency: NameFrequency
    ) -> None:
        self._frequency = frequency
        self._rows: dict[str, list[Member]] = defaultdict(list)
        self._coauthors: dict[str, set[str]] = defaultdict(set)
        self._places: dict[str, set[str]] = defaultdict(set)
        for row, author in claims:
            self._rows[author.id].append(row)
        for byline in bylines(self._rows.keys()):
            claimed = [person for person in byline if person.id in self._rows]
            for person in claimed:
                self._places[person.id].update(place.id for place in person.institutions)
                if len(byline) <= limits.LARGEST_TEAM:
                    self._coauthors[person.id].update(one.id for one in claimed if one.id != person.id)
        counts = Counter(place for places in self._places.values() for place in places)
        fewest = max(2, _HOME_SHARE * sum(map(bool, self._places.values())))
        self._home = {place for place, count in counts.items() if count >= fewest}

    def about(self, row: Member, author: Author) -> str:
        """Say why a match by name is doubtful, or nothing if it is sound."""
        name, rows = name_of(Person(row.name)), self._rows[author.id]
        has_common_family = self._frequency.is_common(name._replace(given=("x",)))
        # Two rows of one rare name are a joint appointment, unless their ids or addresses differ.
        verdicts = [are_one_person(*pair) for pair in combinations(rows, 2)]
        if False in verdicts or (None in verdicts and (has_common_family or _differ_in_name(rows))):
            return f"{len(rows)} rows fit {author.name}, and they may be different people."
        if self._has_written_with_department(row, author):
            return ""
        if not _agree_in_full(row, author):
            return f"Only the family name and initials agree with {author.name}."
        ours, theirs = employer_domain(row.email), employer_domain(author.email)
        places = self._places[author.id]
        if places & self._home or (ours and ours == theirs):
            return ""
        if has_common_family and places and self._home:
            elsewhere = "has no paper from the roster's main institutions"
            return f"The family name is common, and {author.name} {elsewhere}."
        if has_common_family and ours and theirs:
            return f"The family name is common, and {author.name} has an e-mail address at {theirs}."
        if self._frequency.is_common(name):
            return f"The name is common, and nothing else ties the row to {author.name}."
        return ""

    def _has_written_with_department(self, row: Member, author: Author) -> bool:
        """The co-author's own name has to be rare, since a Y. Wang and a J. Li meet by chance."""
        ours = departments_in(row.department).keys()
        return any(
            (not ours.isdisjoint(theirs) or not (ours or theirs))
            and not self._frequency.is_common(name_of(Person(other.name)))
            for coauthor in self._coauthors[author.id]
            for other in self._rows[coauthor]
            for theirs in [departments_in(other.department)]
        )


def _names_in(row: Member) -> list[FoldedName]:
    return [name_of(Person(name)) for name in (row.name, row.known_as) if name]


def _differ_in_name(rows: list[Member]) -> bool:
    """Anna Ruiz and Alba Ruiz both fit the author A. Ruiz."""
    names = [name_of(Person(row.name)) for row in rows if row.name]
    return not all(one.fits(other) for one, other in combinations(names, 2))


def _agree_in_full(row: Member, author: Author) -> bool:
    """Whether more than an initial agrees in the given names, for those who have any."""

    def agree(ours: FoldedName, theirs: FoldedName) -> bool:
        if not ours.given:
            return True
        is_same = "".join(ours.given) == "".join(theirs.given) and not (
            ours.initials_only or theirs.initials_only
        )
        return is_same or any(len(word) > 1 and word in theirs.given for word in ours.given)

    return any(agree(ours, own) for ours in _names_in(row) for own in names_of(author) if ours.fits(own))


def names_of(author: Author) -> list[FoldedName]:
    return [name_of(Person(name)) for name in (author.name, *author.names)]


def _several(found: list[Author], what: str) -> RosterMatch:
    ids = ", ".join(author.id for author in found[:_CANDIDATES_SHOWN])
    ids += ", …" * (len(found) > _CANDIDATES_SHOWN)
    return RosterMatch(
        None, f"{len(found)} people fit {what}: {ids}. Accept one, or merge them.", several=tuple(found)
    )


def _listed(author: Author, rows: list[Member]) -> Author:
    return replace(
        author,
        on_roster=True,
        department="; ".join(sorted({row.department for row in rows} - {""})),
        rank=next((row.rank for row in rows if row.rank), ""),
        email=next((row.email for row in rows if row.email), author.email),
        email_year=None if any(row.email for row in rows) else author.email_year,
    )
