"""Find, and its results."""

import json
from typing import Any

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.addresses import redirect_form
from interfield.api.pages.choosing import chosen
from interfield.api.pages.data import first_page
from interfield.api.pages.site import download, filters, given, number, site
from interfield.errors import InterfieldError, UnavailableError
from interfield.exports.answer_tables import ANSWER_HEADERS, answer_rows
from interfield.loaders.sample import ASKER, PLAIN_NEED, TARGET
from interfield.schema.answers import Answer, Collaborator, arranged
from interfield.schema.details import Captions
from interfield.schema.records import DEMO
from interfield.text.folding import folded_words

_EXAMPLES = [
    (f"{ASKER} needs help with “{PLAIN_NEED}”", {"name": ASKER, "text": PLAIN_NEED}),
    (f"Whom could {ASKER}, a cardiologist, work with in {TARGET}?", {"name": ASKER, "target": TARGET}),
    ("Who knows about wild bees?", {"keywords": "wild bees"}),
]


@site.get("/")
def find() -> ResponseReturnValue:
    if not workspace().status()["trained"]:
        return first_page()
    demo = any(file.id == DEMO for file in workspace().files())
    return render_template("find.html", examples=_EXAMPLES * demo, **_form())


@site.route("/results", methods=["GET", "POST"])
def results() -> ResponseReturnValue:
    try:
        if request.method == "POST":
            return redirect_form("site.results", dict(request.form.lists()))
        answer = workspace().recommend(**(asked := _asked()))
    except UnavailableError:
        raise
    except InterfieldError as error:
        return render_template("find.html", error=error, **_form()), status_of(error)
    captions = _captions(answer.collaborators)
    named = [*captions.authors, *(person.id for person in answer.collaborators)]
    browser = workspace().browser_link(
        authors=named, papers=list(captions.papers), topics=list(captions.topics)
    )
    names = {person.id: person.name for person in answer.collaborators}
    shown = {"answer": answer, "captions": captions, "browser": browser, "names": names}
    shown["query"] = json.dumps(asked)
    return render_template("results.html", arranged=arranged, **shown, **_form(answer))


@site.get("/brief")
def brief() -> ResponseReturnValue:
    answer = _answer()
    return render_template("brief.html", answer=answer, captions=_captions(answer.kept), values=request.args)


@site.get("/results.csv")
def results_sheet() -> Response:
    return download("people.csv", ANSWER_HEADERS, answer_rows(_answer()))


def _answer() -> Answer:
    return workspace().recommend(**_asked())


def _asked() -> dict[str, Any]:
    parts: dict[str, Any] = {
        "author": chosen("name", "author"),
        "text": given("text"),
        "keywords": given("keywords"),
    }
    if not any(parts.values()):
        raise InterfieldError("Say who you are, what the problem is, or which expertise you need.")
    kept = request.args.getlist("keep")
    return dict(
        **parts,
        **filters(),
        target=given("target"),
        top=number("top", "The number of people") or 10,
        without_colleagues=bool(given("without_colleagues")),
        independent_of=list(filter(None, [chosen("independent_name", "independent_of")])),
        keep=kept,
        dismiss=request.args.getlist("dismiss"),
        more_like_kept=bool(kept and given("more_like_kept")),
    )


def _captions(people: list[Collaborator]) -> Captions:
    subjects = (subject.as_reason() for person in people for subject in person.together[:1])
    return workspace().captions([*(reason for person in people for reason in person.reasons), *subjects])


def _form(answer: Answer | None = None) -> dict[str, Any]:
    values = request.values.to_dict()
    if answer and answer.asker:
        values |= {"name": answer.asker.name, "author": answer.asker.id}
    domains = workspace().domains()
    if wanted := values.get("target"):
        same = (domain.name for domain in domains if folded_words(domain.name) == folded_words(wanted))
        values["target"] = wanted if any(domain.name == wanted for domain in domains) else next(same, wanted)
    return {"values": values, "domains": domains, "overview": workspace().overview()}
