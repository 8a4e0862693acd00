"""The page that shows where two fields meet, and its charts as downloads."""

import math
from dataclasses import astuple, dataclass
from dataclasses import fields as columns_of
from functools import partial
from statistics import fmean

from flask import render_template
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.data import first_page
from interfield.api.pages.site import attachment, download, given, site
from interfield.corpus.contact import hardly_met
from interfield.errors import Cure, InterfieldError, UnavailableError
from interfield.schema.bridges import Flow
from interfield.schema.details import Meeting

_MEETINGS = 14


@dataclass(frozen=True)
class TopicMap:
    """Two columns of topics, each an id with its label, and lines between their rows."""

    left: list[tuple[str, str]]
    right: list[tuple[str, str]]
    lines: list[tuple[int, int, Meeting]]


@site.get("/fields")
def fields() -> ResponseReturnValue:
    overview = workspace().overview()
    if not overview.papers:
        return first_page()
    domains = workspace().domains()
    largest = [domain.name for domain in sorted(domains, key=lambda domain: -domain.papers)]
    if len(largest) < 2:
        return render_template("fields.html", domains=domains)
    field = given("field") or largest[0]
    other = given("other") or next(name for name in largest if name != field)
    try:
        bridge = workspace().between(field, other)
    except UnavailableError:
        raise
    except InterfieldError as error:
        said = "Choose two different fields." if error.cure == Cure.LIST_DOMAINS else error
        return render_template("fields.html", domains=domains, error=said), status_of(error)
    meetings = workspace().meetings(field, other, _MEETINGS) if overview.model and bridge.met else []
    topics = [id for meeting in meetings for id in (meeting.topic, meeting.other)]
    trend = [flow for flow in bridge.flows if flow.kind == "coauthorship" and flow.year]
    return render_template(
        "fields.html",
        domains=domains,
        bridge=bridge,
        overview=overview,
        methods=workspace().methods(),
        hardly_met=hardly_met(bridge.field, bridge.other, bridge.joint_papers),
        map=topic_map(meetings),
        trend=trend,
        ceiling=_ceiling(trend),
        browser=workspace().browser_link(authors=[broker.id for broker in bridge.brokers], topics=topics),
    )


@site.get("/fields/<any(flows, topics):chart>.<any(svg, png, csv):format>")
def chart(chart: str, format: str) -> ResponseReturnValue:
    from interfield.exports.bridge_plot import flows_figure, meetings_figure
    from interfield.exports.bridge_tables import flow_table
    from interfield.exports.pictures import picture

    bridge, name = workspace().between(given("field") or "", given("other") or ""), f"{chart}.{format}"
    if chart == "flows":
        if format == "csv":
            return download(name, *flow_table([bridge]))
        return attachment(name, picture(partial(flows_figure, [bridge]), format))
    meetings = workspace().meetings(bridge.field, bridge.other, _MEETINGS) if bridge.met else []
    if format == "csv":
        return download(name, [one.name for one in columns_of(Meeting)], map(astuple, meetings))
    drawn = topic_map(meetings)
    labels = [label for _, label in drawn.left], [label for _, label in drawn.right]
    return attachment(
        name, picture(partial(meetings_figure, (bridge.field, bridge.other), labels, drawn.lines), format)
    )


def topic_map(meetings: list[Meeting]) -> TopicMap:
    """Each topic moves towards the mean row of its partners, so that few lines cross."""
    pairs = [((one.topic, one.label), (one.other, one.other_label)) for one in meetings]
    columns = [list(dict.fromkeys(pair[side] for pair in pairs)) for side in (0, 1)]
    for side in (1, 0) * 3:
        rows = {
            topic: [columns[1 - side].index(p[1 - side]) for p in pairs if p[side] == topic]
            for topic in columns[side]
        }
        columns[side] = sorted(rows, key={topic: fmean(at) for topic, at in rows.items()}.__getitem__)
    left, right = columns
    lines = [(left.index(a), right.index(b), one) for (a, b), one in zip(pairs, meetings, strict=True)]
    return TopicMap(left, right, lines)


def _ceiling(trend: list[Flow]) -> int:
    """A round, even number for the top of the chart."""
    most = max([2.0, *(flow.high for flow in trend)])
    step = 2 * 10 ** max(int(math.log10(most / 4)), 0)
    return int(step * math.ceil(most / step))
