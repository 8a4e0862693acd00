"""A paper's citing sentences by its DOI: Europe PMC's open full texts, and Semantic Scholar's references."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from interfield.errors import NotFoundError
from interfield.loaders.web.client import Client, RefusedError, Service, setting
from interfield.loaders.web.download import Record

DOIS_A_SEARCH = 20

_REFERENCES_A_PAGE = 500
_DEEPEST_REFERENCE = 9_999
"""Semantic Scholar refuses a page that reaches further."""
_FIELDS = "contexts,title,authors,year,externalIds"


class WithheldError(NotFoundError):
    """The publisher does not let the service give a paper's references."""


def europe_pmc() -> Service:
    url = setting("EUROPE_PMC_URL") or "https://www.ebi.ac.uk/europepmc/webservices/rest"
    return Service("Europe PMC", url, lambda _: 1 / 3, "EUROPE_PMC", key_header=None)


def semantic_scholar() -> Service:
    url = setting("SEMANTIC_SCHOLAR_URL") or "https://api.semanticscholar.org/graph/v1"
    key = setting("SEMANTIC_SCHOLAR_API_KEY")
    return Service("Semantic Scholar", url, lambda _: 1, "SEMANTIC_SCHOLAR", key, ("x-api-key", "{}"))


def open_texts(client: Client, dois: Sequence[str]) -> dict[str, str]:
    """Europe PMC's ids for those of the DOIs whose full text is open."""
    query = " OR ".join('DOI:"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", doi)) for doi in dois)
    try:
        reply = client.json(
            "search", {"query": query, "format": "json", "resultType": "lite", "pageSize": 1000}
        )
    except NotFoundError:
        raise client.not_the_api() from None
    match reply:
        case {"resultList": {"result": list(results)}} if all(isinstance(one, dict) for one in results):
            return {
                str(one.get("doi")).lower(): one["pmcid"]
                for one in results
                if one.get("isOpenAccess") == "Y" and re.fullmatch(r"PMC\d+", str(one.get("pmcid")))
            }
        case {"errMsg": str(said)}:  # It comes with status 200.
            raise RefusedError(f"Europe PMC refused the request: {said[:300]}")
    raise client.not_the_api()


def full_text(client: Client, pmcid: str) -> bytes:
    return client.get(f"{pmcid}/fullTextXML")


def references(client: Client, doi: str) -> list[Record]:
    """Fetch all of a paper's references. ``NotFoundError`` means that the DOI is unknown there."""
    found: list[Record] = []
    offset = 0
    while True:
        paging = {"offset": offset, "limit": min(_REFERENCES_A_PAGE, _DEEPEST_REFERENCE - offset)}
        reply = client.json(f"paper/DOI:{quote(doi)}/references", {"fields": _FIELDS, **paging})
        if not isinstance(reply.get("data", ""), list | None):
            raise client.not_the_api()
        found += reply["data"] or ()
        if not found and (reply["data"] is None or re.search("elided[^}]*references", str(reply))):
            raise WithheldError(doi)
        if not isinstance(after := reply.get("next"), int) or not offset < after < _DEEPEST_REFERENCE:
            return found
        offset = after
