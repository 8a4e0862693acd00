"""The page of a person, of an institution, of a topic, and of a paper."""

from collections import defaultdict
from urllib.parse import quote

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.choosing import ChoiceError, chosen
from interfield.api.pages.site import given, site, window
from interfield.errors import AmbiguousError
from interfield.schema import institutions
from interfield.schema.links import LabelledLink
from interfield.schema.records import WITHOUT_PAPERS

_ORDER = {"drill_down": 0, "similar": 1, "other": 3, None: 4}
"""A user's own categories come before the one for all the rest."""
_IN_BROWSER = 15
_LINKS = 200
_OWED = 5
_SITES = {
    "doi": ("its publisher", "https://doi.org/"),
    "openalex": ("OpenAlex", "https://openalex.org/"),
    "pubmed": ("PubMed", "https://pubmed.ncbi.nlm.nih.gov/"),
    "s2": ("Semantic Scholar", "https://www.semanticscholar.org/paper/"),
    "dblp": ("dblp", "https://dblp.org/rec/"),
}


@site.get("/person")
def person() -> ResponseReturnValue:
    id = given("id") or ""
    try:
        career = workspace().career(id if id.startswith(WITHOUT_PAPERS) else chosen("name", "id") or "")
    except ChoiceError as error:
        return render_template("error.html", message=error, status=status_of(error)), status_of(error)
    people = [career.id, *(tie.id for tie in career.coauthors[:_IN_BROWSER])]
    browser = workspace().browser_link(authors=people, topics=[topic.id for topic in career.interests])
    works = {work.id: work for work in career.works}
    return render_template("person.html", person=career, works=works, browser=browser)


@site.get("/institution")
def institution() -> ResponseReturnValue:
    try:
        found = workspace().institution(given("id") or "roster")
    except AmbiguousError:
        return redirect(url_for("site.institutions", q=given("id")))
    return render_template("institution.html", found=found, wording=institutions)


@site.get("/topic")
def topic() -> str:
    found = workspace().topic(given("id") or "")
    topics = [found.id, *(other.id for other in found.aligned)]
    browser = workspace().browser_link(authors=[expert.id for expert in found.experts], topics=topics)
    return render_template("topic.html", topic=found, browser=browser)


@site.get("/paper")
def paper() -> str:
    found = workspace().paper(given("id") or "")
    out, back = window("cites", _LINKS), window("cited", _LINKS)
    cites = workspace().links(source=found.id, limit=_LINKS + 1, offset=out.start)
    cited = workspace().links(target=found.id, limit=_LINKS + 1, offset=back.start)
    near = [*(link.target for link in cites[:_IN_BROWSER]), *(link.source for link in cited[:_IN_BROWSER])]
    authors = [author.id for author in found.authors[:_IN_BROWSER]]
    return render_template(
        "paper.html",
        paper=found,
        cites=_by_category(cites[:_LINKS]),
        cited=_by_category(cited[:_LINKS]),
        owed=[link for link in cites[:_OWED] if link.grade == "strong" and not out.start],
        paging={"cites": (out, len(cites) > _LINKS), "cited": (back, len(cited) > _LINKS)},
        graded=any(link.learned_influence is not None or link.grade for link in cites + cited),
        browser=workspace().browser_link(authors=authors, papers=[found.id, *near]),
    )


@site.app_template_global()
def elsewhere(link: LabelledLink) -> tuple[str, str] | None:
    """The name and address of a site that has a cited work which is not loaded."""
    kind, _, key = (f"doi:{link.target_doi}" if link.target_doi else link.target).partition(":")
    name, prefix = _SITES.get(kind, ("", ""))
    return (name, prefix + quote(key)) if name else None


def _by_category(links: list[LabelledLink]) -> dict[str | None, list[LabelledLink]]:
    groups: dict[str | None, list[LabelledLink]] = defaultdict(list)
    for link in sorted(links, key=lambda link: _ORDER.get(link.category, 2)):
        groups[link.category].append(link)
    return groups
