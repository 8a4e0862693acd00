"""Interfield's own format for links: one a line, as JSON."""

from collections.abc import Iterable
from typing import Any

from interfield.errors import InterfieldError
from interfield.io.files import File
from interfield.loaders.parsing.json_records import Broken, JsonFields, MisfitError, values
from interfield.schema.records import Link, Page

_SHAPE = 'A file of links has one JSON object a line, with "source", "target" and "context".'
_GRADES = ("weak", "middle", "strong")


def read_links(file: File) -> list[Link]:
    """Read a file of links. A link with no id gets its number, from 1."""
    links: list[Link] = []
    for place, value in values(file):
        if not isinstance(value, dict):
            reason = value.reason if isinstance(value, Broken) else "not a JSON object"
            raise file.error(f"{reason}. {_SHAPE}", place)
        try:
            links.append(_link(value, str(len(links) + 1)))
        except MisfitError as misfit:
            raise file.error(f"{misfit}. {_SHAPE}", place) from misfit
    if not links:
        raise file.error(f"there are no links in it. {_SHAPE}")
    return links


def links_of(records: Iterable[dict[str, Any]]) -> list[Link]:
    """Build links from JSON objects that are already parsed."""
    links: list[Link] = []
    try:
        for number, record in enumerate(records, 1):
            links.append(_link(record, str(number)))
    except MisfitError as misfit:
        raise InterfieldError(f"Link {len(links) + 1}: {misfit}.") from misfit
    return links


def _link(record: dict[str, Any], default_id: str) -> Link:
    if record.keys().isdisjoint(("source", "target", "context")):
        raise MisfitError("this is not a link")
    fields = JsonFields(record)
    grade = fields.text("grade").strip().lower()
    if grade and grade not in _GRADES:
        raise fields.misfit("grade", f'weak, middle or strong, not "{grade}"')
    source, target = (_page(fields.child(end, bare="id")) for end in ("source", "target"))
    context, section, category = map(fields.text, ("context", "section", "category"))
    return Link(fields.text("id") or default_id, source, target, context, section, category.strip(), grade)


def link_record(link: Link) -> dict[str, Any]:
    """Return a link as the JSON object that ``read_links`` reads."""
    ends = {
        name: {"id": page.id, **_given(title=page.title, abstract=page.text)}
        for name, page in (("source", link.source), ("target", link.target))
    }
    rest = _given(context=link.context, section=link.section, category=link.category, grade=link.grade)
    return {"id": link.id, **ends, **rest}


def _page(fields: JsonFields) -> Page:
    return Page(fields.text("id"), fields.text("title"), fields.text("abstract", "text"))


def _given(**texts: str) -> dict[str, str]:
    return {key: text for key, text in texts.items() if text}
