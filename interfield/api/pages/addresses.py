"""The addresses of pages, which hold a question but not the texts that were pasted into it.

An address ends up in the browser's history and in a proxy's log. So the texts go to the ``TextStore``, and
the address holds their key as ``pasted``. Views and templates find them in ``request.args`` as usual.
"""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from flask import Response, abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from interfield import limits
from interfield.api.current import texts
from interfield.api.pages.site import site
from interfield.api.text_store import KEPT_DAYS, Fields
from interfield.errors import InterfieldError

_KEY = "pasted"
_WORDING = ("text", "keywords", "need", "without", "leave_open")
"""The fields in which a user words a question."""
_FEW_WORDS = 100
"""The most characters that count as a few typed words, and may stand in an address."""


def address(path: str, parameters: Mapping[str, Any]) -> str:
    """Return the address of ``path`` with these parameters, pasted texts replaced by their key."""
    return _joined(path, _without_texts(_fields(parameters)))


def redirect_form(endpoint: str, form: Mapping[str, list[str]]) -> ResponseReturnValue:
    """Lead from a posted question to its page, which Back and Reload then show without posting again."""
    if any(sum(map(len, values)) > limits.LONGEST_TEXT for values in form.values()):
        raise InterfieldError(f"A text may have up to {limits.LONGEST_TEXT:,} characters. Shorten it.")
    return redirect(address(url_for(endpoint), form), 303)


@site.app_template_global()
def here() -> str:
    """The present page's address, for a form to come back to."""
    return here_but()


@site.app_template_global()
def here_but(endpoint: str | None = None, /, **changes: object) -> str:
    """The present address with some parameters changed, or those parameters at another page."""
    path = url_for(endpoint) if endpoint else request.script_root + request.path
    return address(path, dict(request.args.lists()) | changes)


@site.app_template_global()
def holds_pasted_text() -> bool:
    return bool(_pasted(_fields(dict(request.args.lists()))))


@site.get("/results/share", endpoint="share_results", defaults={"page": "results"})
@site.get("/team/share", endpoint="share_team", defaults={"page": "team"})
def share(page: str) -> str:
    """Show, without going there, the address that holds a question's texts themselves."""
    fields, path = _fields(dict(request.args.lists())), url_for(f"site.{page}")
    return render_template(
        "share.html", shared=_joined(path, fields), back=address(path, fields), days=KEPT_DAYS
    )


@site.before_request
def _restore_texts() -> None:
    if _KEY not in request.args:
        return
    rest = {name: values for name, values in request.args.lists() if name != _KEY}
    if (pasted := texts().get(request.args[_KEY])) is None:
        form = url_for("site.team" if request.path.startswith("/team") else "site.find")
        page = render_template("expired.html", again=address(form, rest), days=KEPT_DAYS)
        abort(current_app.make_response((page, 410)))
    request.args = ImmutableMultiDict(pasted | rest)


@site.url_defaults
def _store_texts_of_links(endpoint: str, values: dict[str, Any]) -> None:
    """Make ``url_for`` keep texts out of a link that carries a question."""
    if endpoint in ("site.results", "site.together", "site.letter") and values:
        fields = _without_texts(_fields(values))
        values.clear()
        values.update(fields)


@site.after_request
def _prune_texts(response: Response) -> Response:
    if "stored" in g:
        texts().prune()
    return response


def _pasted(fields: Fields) -> Fields:
    """The fields to keep out of an address: the problem, and whatever else is more than a few words."""
    wording = [value for name in _WORDING for value in fields.get(name, [])]
    is_private = "text" in fields or sum(map(len, wording)) > _FEW_WORDS
    return {
        name: values
        for name, values in fields.items()
        if (is_private and name in _WORDING) or max(map(len, values)) > _FEW_WORDS
    }


def _without_texts(fields: Fields) -> Fields:
    if not (pasted := _pasted(fields)):
        return fields
    # A page has the same texts in dozens of links, and stores them once.
    stored, same = g.setdefault("stored", {}), tuple((name, *values) for name, values in pasted.items())
    if same not in stored:
        stored[same] = texts().put(pasted)
    return {name: values for name, values in fields.items() if name not in pasted} | {_KEY: [stored[same]]}


def _fields(parameters: Mapping[str, Any]) -> Fields:
    """Make each parameter a list of texts, and leave out the blank ones."""

    def filled(value: object) -> list[str]:
        several = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        return [str(one) for one in several if one is not None and str(one).strip()]

    return {name: values for name, value in parameters.items() if (values := filled(value))}


def _joined(path: str, fields: Fields) -> str:
    return f"{path}?{urlencode(fields, doseq=True)}" if fields else path
