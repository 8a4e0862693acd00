"""OpenAlex's API: counting and paging works, and finding the people and places to select them by."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import httpx

from interfield.errors import AmbiguousError, InterfieldError, NotFoundError
from interfield.loaders.tidy import ROR, bare_orcid
from interfield.loaders.web.client import Client, Parameters, Service, TooSlowError, log, setting
from interfield.loaders.web.download import PARTIAL_SEARCH, Record, ResultPage
from interfield.text.folding import name_key

LONGEST_LIST = 100
"""The most results on a page, values in a filter, and authors of a work in a list."""

MOST_WITHOUT_KEY = 10_000
"""The most works that pages asked for by their number can reach."""

_NUMBERED = "page:"
"""How a cursor of our own begins, which holds the number of a page."""
_SEEN = " seen:"
"""What follows OpenAlex's cursor: the works so far, by which a search that ends too soon is known."""

SEARCH_PRICE = 10
"""OpenAlex charges as much for one search as for this many filtered lists."""
SUBJECT_SEARCH = "search.title_abstract_keywords"
"""A plain ``search`` covers the full text too, and so finds works that mention a term in passing."""

_CANDIDATES = 10
_FIELDS = (
    "id,doi,ids,title,display_name,publication_year,type,primary_location,biblio,authorships,cited_by_count,"
    "primary_topic,topics,keywords,mesh,referenced_works,abstract_inverted_index,is_retracted"
)
_FILTERS = {
    "institution": "authorships.institutions.lineage",
    "author": "authorships.author.id",
    "topic": "topics.id",
    "source": "primary_location.source.id",
}
_OPENALEX_ID = re.compile(
    r"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:\w+/)?|openalex:)?([WAITS]\d+)/?", re.I
)
_ISSN = re.compile(r"(?:issn:?\s*)?(\d{4})-?(\d{3}[\dX])", re.I)
_MEANT_AS_ORCID = re.compile(r".*orcid.*|[\d\s-]{9,}X?", re.I)


def service() -> Service:
    url = setting("OPENALEX_URL") or "https://api.openalex.org"
    return Service("OpenAlex", url, _pause, "OPENALEX", setting("OPENALEX_API_KEY"))


def _pause(url: httpx.URL) -> float:
    """OpenAlex takes ten requests a second, but only one with over five operators or over ten topics."""
    operators = re.findall(r"\b(?:AND|OR|NOT)\b", search_in(url.params))
    topics = re.findall(r"\bT\d+", url.params.get("filter", ""))
    return 1 if len(operators) > 5 or len(topics) > 10 else 0.1


def search_in(parameters: Mapping[str, object]) -> str:
    """Return the words that a request searches for, in whichever parts of a work."""
    return str(parameters.get(SUBJECT_SEARCH) or parameters.get("search") or "")


def price(url: httpx.URL) -> int:
    """Return a request's cost in filtered lists, the requests with a ``per_page``. One record is free."""
    return SEARCH_PRICE if search_in(url.params) else int("per_page" in url.params)


def checked_orcid(text: str) -> str:
    """The bare ORCID, whose last character is the ISO 7064 MOD 11-2 check of the rest."""
    if not (orcid := bare_orcid(text.replace(" ", ""))):
        raise InterfieldError(f"{text} is no ORCID. One looks like 0000-0002-1825-0097.")
    total = 0
    for digit in orcid.replace("-", "")[:-1]:
        total = (total + int(digit)) * 2
    if orcid[-1] != "0123456789X"[(12 - total) % 11]:
        raise InterfieldError(
            f"The ORCID {orcid} is mistyped: its check digit is wrong. Copy it from orcid.org."
        )
    return orcid


def by_people(people: Sequence[str]) -> list[str]:
    """Filters that together select the works of any number of people, given by OpenAlex id or ORCID."""
    ids = sorted({person for person in people if not bare_orcid(person)})
    orcids = sorted(set(filter(None, map(bare_orcid, people))))
    return [
        f"authorships.author.{name}:{'|'.join(values[at : at + LONGEST_LIST])}"
        for name, values in (("id", ids), ("orcid", orcids))
        for at in range(0, len(values), LONGEST_LIST)
    ]


class Entity(NamedTuple):
    """An institution, author, topic or source."""

    id: str
    name: str
    record: Record


class OpenAlex:
    def __init__(self, client: Client) -> None:
        self.client = client

    def selection(
        self,
        named: Mapping[str, Sequence[str]],
        search: str = "",
        from_year: int | None = None,
        to_year: int | None = None,
    ) -> dict[str, str]:
        """The parameters for works that match every kind in ``named``, by any of its names or ids."""
        filters = []
        for kind, texts in named.items():
            if len(texts) > LONGEST_LIST:
                raise InterfieldError(f"OpenAlex takes at most {LONGEST_LIST} {kind}s at once. Split them.")
            found = [self.find(kind, text) for text in texts]
            orcids = [bare_orcid(text.replace(" ", "")) for text in texts if kind == "author"]
            if orcids and all(orcids):  # One ORCID may sit on several profiles, and a look-up gives one.
                filters += by_people(orcids)
            elif ids := sorted({*(one.id for one in found), *self._profiles(list(filter(None, orcids)))}):
                filters.append(f"{_FILTERS[kind]}:{'|'.join(ids)}")
        if from_year:
            filters.append(f"from_publication_date:{from_year}-01-01")
        if to_year:
            filters.append(f"to_publication_date:{to_year}-12-31")
        return {key: value for key, value in (("filter", ",".join(filters)), ("search", search)) if value}

    def _profiles(self, orcids: Sequence[str]) -> list[str]:
        asked: Parameters = {"filter": f"orcid:{'|'.join(orcids)}", "per_page": LONGEST_LIST}
        return list(map(_key, self._list("authors", asked)[0])) if orcids else []

    def count(self, selection: Parameters) -> int:
        return self._list("works", {**selection, "per_page": 1, "select": "id"})[1]["count"]

    def page(self, selection: Parameters, cursor: str | None) -> ResultPage:
        """OpenAlex follows a cursor only for those who have a key. Without one, pages go by number.

        Neither way can go on from the other's place, so a fetch that gains or loses its key starts over.
        """
        asked: Parameters = {**selection, "per_page": LONGEST_LIST, "select": _FIELDS}
        is_search = bool(search_in(selection))
        after, numbered, digits = (cursor or "").partition(_NUMBERED)
        if self.client.service.key:
            after, _, counted = after.partition(_SEEN)
            works, meta = self._list("works", {**asked, "cursor": after or "*"})
            seen = int(counted or 0) + len(works)
            if works and meta.get("next_cursor"):
                return ResultPage(
                    works,
                    f"{meta['next_cursor']}{_SEEN}{seen}" if counted or not after else meta["next_cursor"],
                )
            return ResultPage(works, None, is_search and bool(counted or not after) and seen < meta["count"])
        if (number := int(digits) if numbered else 1) * LONGEST_LIST > MOST_WITHOUT_KEY:
            raise InterfieldError(
                f"Without a key OpenAlex gives only the first {MOST_WITHOUT_KEY:,} works that "
                "match. Put a key, which is free, in OPENALEX_API_KEY."
            )
        works, meta = self._list("works", {**asked, "page": number})
        if is_search and len(works) < min(meta["count"] - (number - 1) * LONGEST_LIST, LONGEST_LIST):
            return ResultPage(works, None, is_partial=True)
        goes_on = works and number * LONGEST_LIST < meta["count"]
        return ResultPage(works, f"{_NUMBERED}{number + 1}" if goes_on else None)

    def works(self, selection: Parameters) -> Iterator[Record]:
        """Yield all the works of a selection. A page is asked for only when it is reached."""
        page = ResultPage([], "")
        while page.next is not None:
            yield from (page := self.page(selection, page.next)).records
        if page.is_partial:
            raise TooSlowError(PARTIAL_SEARCH)

    def works_with_ids(self, ids: Sequence[str]) -> list[Record]:
        """Return up to a page of works. Those that were deleted or merged into others are missing."""
        asked: Parameters = {"filter": f"ids.openalex:{'|'.join(ids)}", "per_page": LONGEST_LIST}
        return self._list("works", {**asked, "select": _FIELDS})[0]

    def groups(self, selection: Parameters) -> list[Record]:
        """Return the id and count of the largest groups of a selection that has a ``group_by``."""
        match self.client.json(
            "works", selection
        ):  # With a cursor they would come in the order of their ids.
            case {"group_by": list(groups)} if all(
                isinstance(group, dict) and isinstance(group.get("key"), str) for group in groups
            ):
                return [{"id": group["key"], "count": group.get("count")} for group in groups]
        raise self.client.not_the_api()

    def page_among(self, selections: Sequence[Parameters], cursor: str | None) -> ResultPage:
        """A page of several selections, one after another. Its cursor begins with the selection's number."""
        number, _, within = (cursor or "0 ").partition(" ")
        works, after, is_partial = self.page(selections[int(number)], within)
        if after or is_partial:
            return ResultPage(works, f"{number} {after}", is_partial)
        return ResultPage(works, f"{int(number) + 1} " if int(number) + 1 < len(selections) else None)

    def with_all_authors(self, work: Record) -> Record:
        """A list cuts a work's authors off. The work by itself has them all."""
        if len(work.get("authorships") or ()) != LONGEST_LIST:
            return work
        try:
            whole = self.client.json(f"works/{_key(work)}", {"select": "id,authorships"})
        except NotFoundError:
            log.warning(
                "%s has left OpenAlex, and keeps only its first %d authors.", _key(work), LONGEST_LIST
            )
            return work
        completed = work | {"authorships": whole.get("authorships") or work["authorships"]}
        completed.pop("is_authors_truncated", None)
        return completed

    def find(self, kind: str, text: str) -> Entity:
        """The entity with an OpenAlex id, a ROR id, an ORCID, an ISSN or a name."""
        text = text.strip()
        if not text:
            raise InterfieldError(f"The {kind} is empty. Give a name or an id.")
        key = _lookup_key(kind, text)
        try:
            record = self.client.json(f"{kind}s/{key}") if key else self._named(kind, text)
        except NotFoundError:
            cure = "Check it, or give a name" if key else "Try fewer words, or an id"
            raise NotFoundError(f"OpenAlex knows no {kind} {text!r}. {cure}.") from None
        if not isinstance(record.get("id"), str):
            raise self.client.not_the_api()
        log.info("%s: %s", kind.capitalize(), _described(record))
        return Entity(_key(record), record.get("display_name") or text, record)

    def _named(self, kind: str, name: str) -> Record:
        found, meta = self._list(f"{kind}s", {"search": name, "per_page": LONGEST_LIST})
        if not found:
            raise NotFoundError
        exact = [record for record in found if name_key(record.get("display_name") or "") == name_key(name)]
        # "Ann Lee" may well mean Ann B. Lee, but "University of Oslo" does not mean its hospital.
        likely = exact if exact and kind != "author" else found
        if len(likely) == 1:
            return likely[0]
        lines = "".join(f"\n  {_described(record)}" for record in likely[:_CANDIDATES])
        matches = len(exact) if likely is exact else meta["count"]
        raise AmbiguousError(f"{matches:,} {kind}s match {name!r}. Give the id of the one you mean:{lines}")

    def _list(self, path: str, parameters: Parameters) -> tuple[list[Record], Record]:
        try:
            reply = self.client.json(path, parameters)
        except NotFoundError:
            raise self.client.not_the_api() from None
        match reply:
            case {"results": list(results), "meta": {"count": int()} as meta} if all(
                isinstance(result, dict) and isinstance(result.get("id"), str) for result in results
            ):
                return results, meta
        raise self.client.not_the_api()


def _lookup_key(kind: str, text: str) -> str:
    """How the API addresses the entity, or nothing if the text is a name."""
    if own := _OPENALEX_ID.fullmatch(text):
        if own[1][0].lower() != kind[0]:
            raise InterfieldError(f"{text} is no {kind}'s id: those begin with {kind[0].upper()}.")
        return own[1].upper()
    if kind == "institution" and (ror := ROR.fullmatch(text)):
        return f"ror:{ror[1].lower()}"
    if kind == "source" and (issn := _ISSN.fullmatch(text)):
        return f"issn:{issn[1]}-{issn[2].upper()}"
    if kind == "author" and _MEANT_AS_ORCID.fullmatch(text):
        return f"orcid:{checked_orcid(text)}"
    return ""


def _key(record: Record) -> str:
    return record["id"].rpartition("/")[2]


def _described(record: Record) -> str:
    places = [place.get("display_name") for place in record.get("last_known_institutions") or ()]
    works = f"{count:,} works" if isinstance(count := record.get("works_count"), int) else ""
    facts = (record.get("display_name"), *places[:2], record.get("country_code"), works)
    return f"{_key(record)}  {', '.join(filter(None, facts))}"
