"""What all pages share: their blueprint, the reading of their parameters, and the templates' helpers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any
from urllib.parse import quote

from apiflask import APIBlueprint
from flask import Response, g, request, send_file, url_for
from flask.sansio.blueprints import BlueprintSetupState
from markupsafe import Markup, escape

from interfield import limits
from interfield.api.current import workspace
from interfield.api.guard import asked_as_loopback, may_read, may_write, role, tokens
from interfield.api.pages.cures import CURES
from interfield.errors import Cure, InterfieldError, Notice
from interfield.exports import answer_layout
from interfield.exports.csv import Row, sheet_bytes
from interfield.schema.answers import Reason
from interfield.schema.details import Captions
from interfield.schema.links import GRADE_CAVEAT, TAKES, TWO_INFLUENCES
from interfield.schema.options import declared
from interfield.schema.queries import Filters, People
from interfield.schema.records import MARK
from interfield.text.places import country_name, known_country, place_name

site = APIBlueprint(
    "site",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static",
    enable_openapi=False,
)

_CATEGORIES = {
    "drill_down": "Builds on",
    "similar": "Compares with",
    "other": "Mentions",
    None: "Not labelled",
}

_CONTROLS: dict[Any, str] = {
    str | None: "text",
    int | None: "number",
    Sequence[str]: "countries",
    bool: "yes",
    People: "roster",
}
_TICKED: dict[str, object] = {"yes": True, "roster": "roster"}
"""The controls that are boxes to tick, and what a tick means."""
_FILTERS = [
    (name, _CONTROLS[kind], option) for name, kind, _, option in declared(Filters) if option and option.label
]


def given(name: str) -> str | None:
    """A parameter. A field that was left blank is none."""
    return request.values.get(name, "").strip() or None


def lines(name: str) -> list[str]:
    """A parameter's values, whether it is repeated or has them a line each."""
    found = (line.strip() for text in request.values.getlist(name) for line in text.splitlines())
    return list(filter(None, found))


def number(name: str, label: str) -> int | None:
    text = given(name)
    if text and not re.fullmatch("[0-9]{1,9}", text):
        raise InterfieldError(f"{label} should be a whole number, not {text[:40]!r}.")
    return int(text) if text else None


@site.app_template_global()
def countries() -> list[str]:
    """The countries in the parameter ``in``, by name. One box may hold several: “Kenya or Ethiopia”."""
    typed = lines("in")
    for mark in (";", r"\bor\b", ",", r"\band\b"):  # A country's own name may hold the last two.
        parts = ([text] if known_country(text) else re.split(mark, text) for text in typed)
        typed = [part.strip() for several in parts for part in several if part.strip()]
    return list(dict.fromkeys(country_name(known_country(one) or one) for one in typed))


def filters() -> dict[str, Any]:
    """Read the filters from the form."""
    values: dict[str, Any] = {}
    for name, control, option in _FILTERS:
        if control == "countries":
            values[name] = countries()
        elif control == "number":
            values[name] = number(name, f"“{option.label}”")
        elif given(name):
            values[name] = _TICKED.get(control, given(name))
    return values


def window(name: str, size: int) -> slice:
    """The part of a long list that this page shows. ``name`` is the parameter that says where it begins."""
    start = number(name, "The place in the list") or 0
    return slice(start, start + size)


def download(name: str, headers: Sequence[str], rows: Iterable[Row]) -> Response:
    return attachment(name, sheet_bytes(headers, rows))


def attachment(name: str, content: bytes) -> Response:
    kind = "text/csv" if name.endswith(".csv") else None  # Windows would call it Excel's.
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)


@site.record_once
def _constants(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        grade_caveat=GRADE_CAVEAT, two_influences=TWO_INFLUENCES, Notice=Notice, Cure=Cure, FILTERS=_FILTERS
    )
    state.app.jinja_env.globals.update(CATEGORIES=list(filter(None, _CATEGORIES)), TAKES=TAKES, limits=limits)
    state.app.jinja_env.globals.update(place_name=place_name, layout=answer_layout)
    state.app.jinja_env.filters.update(country_name=country_name)


for _helper in (lines, asked_as_loopback, may_read, may_write, role, tokens):
    site.add_app_template_global(_helper)


@site.app_template_global()
def standing_notices() -> list[str]:
    """What every page says while it holds. With the database down there is only that to say."""
    if "standing" not in g:
        try:
            g.standing = workspace().notices() if may_read() else []
        except InterfieldError:
            g.standing = []
    return g.standing


def own_page(address: str | None) -> str:
    """Return the address if it leads to this site, and else the first page's."""
    return address if address and re.fullmatch(r"/(?![/\\])[^\x00-\x20]*", address) else url_for("site.find")


@site.app_template_global()
def filters_in_words(values: Mapping[str, str] | None = None, but: Sequence[str] = ()) -> list[str]:
    """Name the filters that are set on this page, or in some values of its form."""
    chosen = {
        **(request.values.to_dict() if values is None else values),
        "countries": " or ".join(countries()),
    }
    return [
        option.label + f" {chosen[name]}" * (control not in _TICKED)
        for name, control, option in _FILTERS
        if chosen.get(name, "").strip() and name not in but
    ]


@site.app_template_filter()
def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@site.app_template_filter()
def mailto(address: str) -> str:
    return f"mailto:{quote(address, safe='@')}"


@site.app_template_filter()
def names(people: Iterable[str]) -> str:
    """Semicolons keep “Last, First” names apart."""
    listed = list(people)
    return ("; " if any("," in name for name in listed) else ", ").join(listed)


@site.app_template_filter()
def category(name: str | None) -> str:
    return _CATEGORIES.get(name) or str(name).replace("_", " ").capitalize()


@site.app_template_filter()
def with_cure(message: str | InterfieldError) -> Markup:
    """Word a message's cure for a page, with a link to where it is taken. The cause stays plain text."""
    if not isinstance(message, InterfieldError | Notice) or message.cure not in CURES:
        return escape(str(message))
    cure = re.fullmatch(r"(.*)\[(.+)\]\((\w+)#?(\w*)\)(.*)", words := CURES[message.cure])
    if not cure:
        return escape(f"{message.cause} {words}")
    before, text, page, anchor, after = cure.groups()
    address = url_for(f"site.{page}", _anchor=anchor or None)
    return Markup('{} {}<a href="{}">{}</a>{}').format(message.cause, before, address, text, after)


@site.app_template_filter()
def with_mark(sentence: str) -> Markup:
    """A sentence may be longer than the words that were kept round its mark, which an ellipsis shows."""
    begun, ended = not sentence[:1].islower(), re.search(r"[.!?][\"”’)]*(\s*\[\[link]])?$", sentence)
    return Markup("<mark>[…]</mark>").join(("… " * (not begun) + sentence + " …" * (not ended)).split(MARK))


@site.app_template_filter()
def with_links(reason: Reason, captions: Captions) -> Markup:
    """A reason's sentence, in which each quoted title and topic leads to its page."""
    targets = {
        captions.topics[id]: url_for("site.topic", id=id) for id in reason.topics if id in captions.topics
    }
    papers = (captions.papers[id] for id in reason.papers if id in captions.papers)
    targets |= {work.title.removesuffix("."): url_for("site.paper", id=work.id) for work in papers}
    if not targets:
        return escape(reason.text)
    pieces = re.split(f"(?<=“)({'|'.join(map(re.escape, targets))})(?=”)", reason.text)
    link = Markup('<a href="{}">{}</a>')
    return Markup("").join(
        link.format(targets[text], text) if n % 2 else text for n, text in enumerate(pieces)
    )
