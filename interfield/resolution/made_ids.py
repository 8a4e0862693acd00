"""Ids for the people whom no source gives one. Once shown, such an id means that person or nobody.

The first Wei Wang is ``name:wei-wang``, and a later one gets a suffix, as in ``name:wei-wang~3fa2c1``. The
register keeps each id with a mark for each authorship that its holder had, so the id follows the person
however the papers are grouped later. While nobody holds an id, the register has only a digest of the name.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import count

from interfield.resolution.records import TELLING_TITLE
from interfield.schema.records import Bibliography, IdRegister, Paper, Person, is_made
from interfield.text.folding import short_digest, title_key
from interfield.text.names import FoldedName, name_of

Place = tuple[int, int]
"""A paper, and a position in its list of authors."""

_MARKS_OF_AN_ALIAS = 5
"""An id that its holder no longer goes by is kept with only a few of their papers, to save space."""


class MadeIds:
    """Finds who holds each registered id today, and registers new ones. A person is given by their index."""

    def __init__(
        self,
        papers: Sequence[Paper],
        places: Sequence[Sequence[Place]],
        names_of: Callable[[int], Sequence[FoldedName]],
        register: IdRegister,
    ) -> None:
        """``places`` has each person's authorships."""
        self._papers, self._places, self._names_of = papers, places, cache(names_of)
        self._earlier = register.made
        self._attempts: dict[str, Iterator[int]] = defaultdict(count)
        self._signs_of = cache(lambda paper: _signs(papers[paper]))

    def held(self) -> Iterator[tuple[str, int]]:
        """Yield each registered id whose holder is loaded, the oldest first, and that person."""
        for key, generations in self._earlier.items():
            for marks in generations:
                if votes := Counter(found for mark in marks if (found := self._bearer(mark)) is not None):
                    person = votes.most_common(1)[0][0]
                    yield from ((id, person) for id in self._spellings(key, person))
                    break

    def was_issued(self, id: str) -> bool:
        return id in self._earlier or _disguised(id) in self._earlier

    def suffixed(self, person: int, stem: str, is_taken: Callable[[str], bool]) -> str:
        """Return an id that nobody has had. Its suffix comes from the title of the person's first paper."""
        written = (self._papers[paper] for paper, _ in self._places[person])
        title = title_key(min(written, key=lambda paper: (paper.year or 0, paper.id)).title)
        ids = (f"{stem}~{short_digest(title, n, length=6)}" for n in self._attempts[f"{stem} {title}"])
        return next(id for id in ids if not (is_taken(id) or self.was_issued(id)))

    def registered(self, ids: Sequence[Sequence[str]]) -> dict[str, list[list[str]]]:
        """Return the register with each person's present ids, the main one first, and their new papers."""
        made = {_disguised(key): (_disguised(key), marks) for key, marks in self._earlier.items()}
        for person, own in enumerate(ids):
            for id in filter(is_made, own):
                _, generations = made.get(_disguised(id), ("", []))
                known = {mark for marks in generations for mark in marks}
                gained = [mark for mark in self._marks(person) if mark not in known]
                if id != own[0]:
                    gained = [] if known else gained[:_MARKS_OF_AN_ALIAS]
                made[_disguised(id)] = id, [*generations, gained] if gained else generations
        return dict(made.values())

    def _spellings(self, key: str, person: int) -> list[str]:
        """A disguised id can be read again only with a name that spells it."""
        if is_made(key):
            return [key]
        ids = (
            f"name:{name.slug}{key[key.index('~') :] if '~' in key else ''}"
            for name in self._names_of(person)
        )
        return [id for id in ids if _disguised(id) == key]

    def _marks(self, person: int) -> list[str]:
        """A mark has digests of the paper's id, of its title if that is telling, and of the name."""
        return [
            " ".join([self._signs_of(paper)[1], self._signs_of(paper)[0], name])
            for paper, name in self._signatures[person]
        ]

    def _bearer(self, mark: str) -> int | None:
        id, title, name = mark.split(" ")
        return self._bearers.get((id, name), self._bearers.get((title, name)))

    @cached_property
    def _bearers(self) -> dict[tuple[str, str], int]:
        return {
            (sign, name): person
            for person, signatures in enumerate(self._signatures)
            for paper, name in signatures
            for sign in filter(None, self._signs_of(paper))
        }

    @cached_property
    def _signatures(self) -> list[list[tuple[int, str]]]:
        """Each person's papers, with a digest of their name. Namesakes on one paper are numbered."""
        blocks = cache(
            lambda person: sorted({short_digest(n.block, length=6) for n in self._names_of(person)})
        )
        found: list[list[tuple[int, str]]] = [[] for _ in self._places]
        earlier = Counter[tuple[int, str]]()
        for (paper, _), person in sorted((at, one) for one, own in enumerate(self._places) for at in own):
            for block in blocks(person):
                found[person].append((paper, f"{block}{earlier[paper, block] or ''}"))
                earlier[paper, block] += 1
        return found


def register_of(bibliography: Bibliography) -> IdRegister:
    """Register the ids of a bibliography that was stored without a register."""
    authors = bibliography.authors
    places: dict[str, list[Place]] = defaultdict(list)
    for at, paper in enumerate(bibliography.papers):
        for position, person in enumerate(paper.authors):
            places[person.id].append((at, position))

    def names_of(person: int) -> list[FoldedName]:
        return [name_of(Person(name)) for name in (authors[person].name, *authors[person].names)]

    made = MadeIds(bibliography.papers, [places[author.id] for author in authors], names_of, IdRegister())
    return IdRegister(made.registered([(author.id, *author.aliases) for author in authors]))


def _signs(paper: Paper) -> list[str]:
    """Digests of a paper's title, which is blank unless it is telling, and then of its ids."""
    title = title_key(paper.title)
    ids = (short_digest(id, length=12) for id in (paper.id, *paper.aliases))
    return [short_digest(title, length=12) if len(title) >= TELLING_TITLE else "", *ids]


def _disguised(id: str) -> str:
    stem, tilde, suffix = id.partition("~")
    return short_digest(stem) + tilde + suffix if is_made(id) else id
