"""Find, and its results."""

from typing import Any

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.site import download, filters, given, number, site
from interfield.errors import AmbiguousError, InterfieldError, NotFoundError, UnavailableError
from interfield.exports.answer_tables import ANSWER_HEADERS, answer_rows
from interfield.schema.answers import Answer, Collaborator, arranged
from interfield.schema.details import Captions


@site.get("/")
def find() -> ResponseReturnValue:
    if not workspace().status()["trained"]:
        return render_template("data.html", overview=workspace().overview(), domains=[])
    return render_template("find.html", **_form())


@site.get("/results")
def results() -> ResponseReturnValue:
    try:
        answer = _answer()
    except UnavailableError:
        raise
    except InterfieldError as error:
        return _asked_again(error)
    captions = _captions(answer.collaborators)
    named = [*captions.authors, *(person.id for person in answer.collaborators)]
    browser = workspace().browser_link(
        authors=named, papers=list(captions.papers), topics=list(captions.topics)
    )
    names = {person.id: person.name for person in answer.collaborators}
    shown = {"answer": answer, "captions": captions, "browser": browser, "names": names}
    return render_template("results.html", arranged=arranged, **shown, **_form(answer))


@site.get("/brief")
def brief() -> ResponseReturnValue:
    answer = _answer()
    return render_template("brief.html", answer=answer, captions=_captions(answer.kept), values=request.args)


@site.get("/results.csv")
def results_sheet() -> Response:
    return download("people.csv", ANSWER_HEADERS, answer_rows(_answer()))


def _answer() -> Answer:
    """``author`` is the id that a suggestion filled in, and ``name`` is what was typed."""
    parts: dict[str, Any] = {
        "author": given("author") or given("name"),
        "text": given("text"),
        "keywords": given("keywords"),
    }
    if not any(parts.values()):
        raise InterfieldError("Say who you are, what the problem is, or which expertise you need.")
    kept = request.args.getlist("keep")
    return workspace().recommend(
        **parts,
        **filters(),
        target=given("target"),
        top=number("top", "The number of people") or 10,
        without_colleagues=bool(given("without_colleagues")),
        independent_of=list(filter(None, [given("independent_of") or given("independent_name")])),
        keep=kept,
        dismiss=request.args.getlist("dismiss"),
        more_like_kept=bool(kept and given("more_like_kept")),
    )


def _captions(people: list[Collaborator]) -> Captions:
    subjects = (subject.as_reason() for person in people for subject in person.together[:1])
    return workspace().captions([*(reason for person in people for reason in person.reasons), *subjects])


def _asked_again(error: InterfieldError) -> tuple[str, int]:
    """The form as it was filled in. If the name was the trouble, it offers the people who may be meant."""
    name = given("name") or given("author") or ""
    try:
        workspace().author(given("author") or name)
        candidates = []
    except (AmbiguousError, NotFoundError):
        candidates = workspace().find_authors(name, 12) if name else []
    message = f"Which {name} are you?" if candidates else error
    return render_template("find.html", error=message, candidates=candidates, **_form()), status_of(error)


def _form(answer: Answer | None = None) -> dict[str, Any]:
    values = request.args.to_dict()
    if answer and answer.asker:
        values |= {"name": answer.asker.name, "author": answer.asker.id}
    return {"values": values, "domains": workspace().domains(), "overview": workspace().overview()}
