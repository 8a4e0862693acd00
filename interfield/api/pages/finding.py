"""Find, and its results."""

import json
from typing import Any

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.addresses import here_but, redirect_form
from interfield.api.pages.choosing import chosen
from interfield.api.pages.data import first_page
from interfield.api.pages.site import download, filters, given, lines, number, site
from interfield.api.text_store import Fields
from interfield.errors import InterfieldError, UnavailableError
from interfield.exports.answer_layout import labs
from interfield.exports.answer_tables import ANSWER_HEADERS, answer_rows
from interfield.loaders.sample import ASKER, PLAIN_NEED, TARGET
from interfield.schema.answers import Answer, Collaborator, Reading
from interfield.schema.details import Captions
from interfield.schema.records import DEMO
from interfield.search.reading import opening
from interfield.text.folding import folded_words, short_digest
from interfield.text.places import country_name

_EXAMPLES = [
    (f"{ASKER} needs help with “{PLAIN_NEED}”", {"name": ASKER, "text": PLAIN_NEED}),
    (f"Whom could {ASKER}, a cardiologist, work with in {TARGET}?", {"name": ASKER, "target": TARGET}),
    ("Who knows about wild bees?", {"keywords": "wild bees"}),
]

_FEWEST_ROWS = 5
"""A lab takes one row of the table. More people than usual are named if that is needed to fill so many."""
_MOST_PEOPLE = 80
_QUESTION = ("text", "keywords", "need", "without", "in")
"""The parameters that go with a link to Together or to a letter."""
_READING = (*_QUESTION, "early_career")
"""The parameters that a corrected reading replaces."""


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
            return redirect_form("site.results", _followed(dict(request.form.lists())))
        answer, top = _answer(asked := _asked())
    except UnavailableError:
        raise
    except InterfieldError as error:
        return render_template("find.html", error=error, **_form()), status_of(error)
    captions = _captions([*answer.kept, *answer.pair, *(lab[0] for lab in labs(answer.collaborators))])
    names = {person.id: person.name for person in answer.collaborators}
    browser = workspace().browser_link(
        authors=[*captions.authors, *names], papers=list(captions.papers), topics=list(captions.topics)
    )
    return render_template(
        "results.html",
        answer=answer,
        captions=captions,
        browser=browser,
        names=names,
        query=json.dumps(asked),
        more=len(names) == top < 100,
        question={name: request.args.getlist(name) for name in _QUESTION},
        read=_parameters(answer.reading),
        **_form(answer),
    )


@site.get("/brief")
def brief() -> ResponseReturnValue:
    answer = workspace().recommend(**_asked())
    return render_template("brief.html", answer=answer, captions=_captions(answer.kept), values=request.args)


@site.get("/results.csv")
def results_sheet() -> Response:
    return download("people.csv", ANSWER_HEADERS, answer_rows(_answer(_asked())[0]))


@site.app_template_global()
def beside_reading() -> Fields:
    """The page's parameters that a correction of the reading leaves as they are."""
    return {name: values for name, values in request.args.lists() if name not in _READING}


@site.app_template_global()
def corrected(read: Fields, /, **changes: object) -> str:
    """The address of this question, asked by the parts that it was read into, with some of them changed."""
    return here_but(**{**dict.fromkeys(_READING), **read, **changes})


@site.app_template_global()
def subject_of(fields: Fields) -> list[str]:
    """Return a digest of each thing that a question asks for: its needs and keywords, or else its text."""
    needs = "\n".join([*fields.get("need", []), *fields.get("keywords", [])]).splitlines()
    asked = list(filter(str.strip, needs)) or ["".join(fields.get("text", []))]
    return [short_digest(folded_words(one), length=8) for one in asked]


def _followed(form: Fields) -> Fields:
    """Return a posted question. The shortlist follows it only if it still asks for something that it did.

    Otherwise those who were kept become ``kept_before``, and the page offers to bring them along.
    """
    now = subject_of(form)
    if set(form.pop("was", now)) & set(now):
        return form
    kept = form.get("keep") or form.get("kept_before", [])
    return form | {"kept_before": kept, "keep": [], "dismiss": [], "more_like_kept": []}


def _parameters(reading: Reading) -> Fields:
    """Return the parameters that ask for the parts of a reading outright.

    Keywords, which are its last need, stay as they were typed. A text that is its own need stays a text.
    """
    keywords = list(filter(None, [given("keywords")]))
    needs = reading.needs[:-1] if keywords else reading.needs
    return {
        "text": [reading.problem] * bool(reading.problem),
        "need": [] if needs == [opening(reading.problem)] else needs,
        "keywords": keywords,
        "without": reading.without,
        "in": list(map(country_name, reading.countries)),
        "early_career": ["yes"] * reading.early_career,
    }


def _answer(asked: dict[str, Any]) -> tuple[Answer, int]:
    """Return the answer, and how many people it was asked for."""
    top = asked["top"]
    while True:
        answer = workspace().recommend(**asked | {"top": top})
        people = answer.collaborators
        if given("top") or len(labs(people)) >= _FEWEST_ROWS or not top <= len(people) < _MOST_PEOPLE:
            return answer, top
        top *= 2


def _asked() -> dict[str, Any]:
    parts: dict[str, Any] = {
        "author": chosen("name", "author"),
        "text": given("text"),
        "keywords": given("keywords"),
        "needs": lines("need"),
    }
    if not any(parts.values()):
        raise InterfieldError("Say who you are, what the problem is, or which expertise you need.")
    kept = request.args.getlist("keep")
    return dict(
        **parts,
        **filters(),
        without=lines("without"),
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
