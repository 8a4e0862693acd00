"""An id, a name and the other particulars for each person.

Someone with no source's id is ``name:jiawei-han``, or ``name:jiawei-han~3fa2c1`` if a namesake has more
papers. The digits come from a title, so any id that an earlier load gave them is among their aliases.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from interfield.resolution.personas import Persona, ids_of
from interfield.schema.ids import namespace
from interfield.schema.records import Author, Paper, Person
from interfield.text.folding import short_digest, title_key
from interfield.text.names import Name, name_of


def authors_of(
    people: Sequence[Persona],
    papers: Sequence[Paper],
    is_common: Callable[[Name], bool],
    merged_ids: dict[str, str],
) -> list[Author]:
    """One for each person, in their order. An id that several could claim goes to the most published."""
    owners = {person.pinned: at for at, person in enumerate(people) if person.pinned}
    owners |= {old: owners[new] for old, new in merged_ids.items() if new in owners and old not in owners}

    def claim(at: int, ids: Iterable[str]) -> None:
        for id in ids:
            owners.setdefault(id, at)

    largest_first = sorted(range(len(people)), key=lambda at: -len(people[at].places))
    for at in largest_first:
        claim(at, ids_of(people[at].mentions))
    for at in largest_first:
        claim(at, (f"name:{name.slug}" for name in _unidentified(people[at])))
    named = set(owners.values())
    for at in largest_first:
        names = _unidentified(people[at])
        if at not in named or any(owners[f"name:{name.slug}"] != at or is_common(name) for name in names):
            claim(at, _numbered(people[at], papers, owners))

    own: list[list[str]] = [[] for _ in people]
    for id, at in owners.items():
        own[at].append(id)
    return [_author(person, ids) for person, ids in zip(people, own, strict=True)]


def _unidentified(person: Persona) -> list[Name]:
    """The names under which they appear without an id, the fullest first."""
    names = {name_of(mention) for mention in person.mentions if not mention.id}
    return sorted(names, key=lambda name: (-len(name.slug), name))


def _numbered(person: Persona, papers: Sequence[Paper], taken: dict[str, int]) -> Iterator[str]:
    """An id for each of their papers, the earliest first."""
    written = sorted((papers[at] for at in person.papers), key=lambda paper: (paper.year or 0, paper.id))
    for name in _unidentified(person) or [name_of(person.mentions[0])]:
        for title in dict.fromkeys(title_key(paper.title) for paper in written):
            ids = (f"name:{name.slug}~{short_digest(title, attempt, length=6)}" for attempt in count())
            yield next(id for id in ids if id not in taken)


def _author(person: Persona, ids: list[str]) -> Author:
    orcids = [id.removeprefix("orcid:") for id in ids if namespace(id) == "orcid"]
    return Author(
        id=ids[0],
        name=_fullest_name(person.mentions),
        aliases=tuple(sorted(ids[1:])),
        orcid=orcids[0] if orcids else "" if person.pinned else max(m.orcid for m in person.mentions),
        email=max(person.emails, default=(0, ""))[1],
    )


def _fullest_name(mentions: list[Person]) -> str:
    names = Counter(mention.name for mention in mentions)
    if len(names) == 1:
        return mentions[0].name
    return max(
        names,
        key=lambda n: (not n.isupper(), sum(map(str.isalpha, n)), not n.isascii(), "," not in n, names[n], n),
    )
