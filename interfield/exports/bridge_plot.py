"""Charts of two fields: the observed and expected flows by year, and the topics on which they meet."""

from collections import defaultdict
from textwrap import fill, shorten

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from interfield.exports.pictures import BLUE, GREY, ORANGE
from interfield.io.escaping import printable
from interfield.schema.bridges import Bridge, Flow
from interfield.schema.details import Meeting

_MOST_PAIRS = 6
_COLUMNS = 3


def flows_figure(bridges: list[Bridge]) -> Figure:
    """The first few pairs: a panel for co-authorship, and one for each direction of citation."""
    shown = bridges[:_MOST_PAIRS]
    totals = [total for bridge in shown for total in bridge.totals if total.category is None]
    series = defaultdict(list)
    for flow in (flow for bridge in shown for flow in bridge.flows if flow.category is None):
        series[flow.kind, flow.source, flow.target].append(flow)
    years = [flow.year for flows in series.values() for flow in flows if flow.year] or [0]
    columns, rows = min(len(totals), _COLUMNS), -(-len(totals) // _COLUMNS)
    scope = f": the {len(shown)} of {len(bridges)} pairs with the most co-authors" * (shown != bridges)
    figure = Figure((max(4 * columns, 6.4), 2.7 * rows + 1))
    figure.suptitle(f"Flows between fields, by year{scope}")
    for place, total in enumerate(totals, 1):
        axes = figure.add_subplot(rows, columns, place, xlim=(min(years) - 1, max(years) + 1))
        _panel(axes, total, series[total.kind, total.source, total.target])
    keys = [Patch(color=BLUE), Line2D([], [], color=GREY), Line2D([], [], color=ORANGE, linewidth=2)]
    figure.legend(
        keys, ["Observed", "95% interval", "Expected by chance"], loc="outside lower center", ncols=3
    )
    return figure


def _panel(axes: Axes, total: Flow, flows: list[Flow]) -> None:
    verb, unit = ("cites", "Citations") if total.kind == "citation" else ("with", "Pairs of co-authors")
    ratio = "None expected"
    if total.ratio is not None:
        low, high = total.low / total.expected, total.high / total.expected
        ratio = f"In all, {total.ratio:.2f} times the expected ({low:.2f} to {high:.2f})"
    title = fill(printable(f"{total.source} {verb} {total.target}"), 44, max_lines=2)
    axes.set_title(title, weight="bold", pad=17, loc="left")
    axes.annotate(ratio, (0, 1), (0, 5), "axes fraction", "offset points", color=GREY, fontsize=9)
    years = np.array([flow.year for flow in flows], float)
    axes.bar(years, [flow.observed for flow in flows], 0.7, color=BLUE)
    axes.vlines(years, [flow.low for flow in flows], [flow.high for flow in flows], color=GREY, linewidth=0.8)
    axes.hlines([flow.expected for flow in flows], years - 0.45, years + 0.45, color=ORANGE, linewidth=2)
    axes.set(ylabel=unit, ylim=(0, max(axes.get_ylim()[1], 1)))
    axes.grid(False, axis="x")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.ticklabel_format(useOffset=False)


def meetings_figure(
    fields: tuple[str, str], columns: tuple[list[str], list[str]], lines: list[tuple[int, int, Meeting]]
) -> Figure:
    """Two columns of topics, and a line between the rows of each two that meet."""
    figure = Figure((11, 0.4 * max(map(len, columns)) + 1))
    axes = figure.add_subplot(xlim=(-1.6, 2.6), ylim=(max(map(len, columns)), -1.5))
    axes.set_axis_off()
    for x, side, colour, field, labels in zip(
        (-0.03, 1.03), ("right", "left"), (BLUE, ORANGE), fields, columns, strict=True
    ):
        axes.text(x, -1, printable(field), ha=side, va="center", weight="bold", color=colour)
        for row, label in enumerate(labels):
            axes.text(
                x, row, shorten(printable(label), 62, placeholder="…"), ha=side, va="center", fontsize=9
            )
    along = np.linspace(0, 1, 30)
    for left, right, meeting in lines:
        heights = left + (right - left) * (3 * along**2 - 2 * along**3)
        axes.plot(
            along, heights, color=GREY, alpha=0.5, linewidth=0.7 + 7 * meeting.weight / lines[0][2].weight
        )
    return figure
