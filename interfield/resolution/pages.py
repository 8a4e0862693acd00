"""The pages of all loaded wikis, with their links led through redirects."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from interfield.schema.records import Mention, Page, Reference


def merge_pages(pages: Iterable[Page]) -> list[Page]:
    """Of two copies of a page the longer stands. A link to a page that is not loaded is left out."""
    by_id = {page.id: page for page in sorted(pages, key=lambda page: (len(page.text), repr(page)))}

    def destination(id: str) -> str | None:
        seen = set()
        while id in by_id and by_id[id].redirect and id not in seen:
            seen.add(id)
            id = by_id[id].redirect
        return id if id in by_id and not by_id[id].redirect else None

    merged = []
    for id, page in sorted(by_id.items()):
        if not page.redirect:
            targets: dict[str, list[Mention]] = defaultdict(list)
            for link in page.links:
                if (target := destination(link.id)) and target != id:
                    targets[target] += link.mentions
            links = (
                Reference(to, title=by_id[to].title, mentions=tuple(targets[to])) for to in sorted(targets)
            )
            merged.append(replace(page, links=tuple(links)))
    return merged
