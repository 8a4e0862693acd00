"""The page of a person, of a topic, of a paper, and of the data as a whole."""

from collections import defaultdict

from flask import render_template

from interfield import limits
from interfield.api.current import workspace
from interfield.api.pages.site import given, site
from interfield.schema.links import LabelledLink

_ORDER = {"drill_down": 0, "similar": 1, "other": 3, None: 4}
"""A user's own categories come before the one for all the rest."""
_IN_BROWSER = 15


@site.get("/person")
def person() -> str:
    career = workspace().career(given("id") or "")
    people = [career.id, *(tie.id for tie in career.coauthors[:_IN_BROWSER])]
    browser = workspace().browser_link(authors=people, topics=[topic.id for topic in career.interests])
    works = {work.id: work for work in career.works}
    return render_template("person.html", person=career, works=works, browser=browser)


@site.get("/topic")
def topic() -> str:
    found = workspace().topic(given("id") or "")
    topics = [found.id, *(other.id for other in found.aligned)]
    browser = workspace().browser_link(authors=[expert.id for expert in found.experts], topics=topics)
    return render_template("topic.html", topic=found, browser=browser)


@site.get("/paper")
def paper() -> str:
    found = workspace().paper(given("id") or "")
    cites = workspace().links(source=found.id, limit=limits.MOST_ANSWERS)
    cited = workspace().links(target=found.id, limit=limits.MOST_ANSWERS)
    near = [*(link.target for link in cites[:_IN_BROWSER]), *(link.source for link in cited[:_IN_BROWSER])]
    authors = [author.id for author in found.authors[:_IN_BROWSER]]
    return render_template(
        "paper.html",
        paper=found,
        cites=_by_category(cites),
        cited=_by_category(cited),
        graded=any(link.influence is not None or link.grade for link in cites + cited),
        browser=workspace().browser_link(authors=authors, papers=[found.id, *near]),
    )


@site.get("/data")
def data() -> str:
    overview = workspace().overview()
    return render_template(
        "data.html", overview=overview, domains=workspace().domains() if overview.papers else []
    )


def _by_category(links: list[LabelledLink]) -> dict[str | None, list[LabelledLink]]:
    groups: dict[str | None, list[LabelledLink]] = defaultdict(list)
    for link in sorted(links, key=lambda link: _ORDER.get(link.category, 2)):
        groups[link.category].append(link)
    return groups
