"""A plot of the observed and expected flows between fields, by year. It needs matplotlib."""

import io
from collections import defaultdict
from textwrap import fill
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from interfield.schema.bridges import Bridge, Flow

_BLUE, _ORANGE = "#0072b2", "#e69f00"
_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.12,
    "grid.color": "#e8e8e8",
    "text.parse_math": False,  # A domain's name may hold dollar signs.
}
_MOST_PAIRS = 6
_COLUMNS = 3


def plot(bridges: list[Bridge]) -> bytes:
    """A PNG of the first few pairs: a panel for co-authorship, and one for each direction of citation."""
    shown = bridges[:_MOST_PAIRS]
    totals = [total for bridge in shown for total in bridge.totals if total.category is None]
    series = defaultdict(list)
    for flow in (flow for bridge in shown for flow in bridge.flows if flow.category is None):
        series[flow.kind, flow.source, flow.target].append(flow)
    years = [flow.year for flows in series.values() for flow in flows if flow.year]
    columns, rows = min(len(totals), _COLUMNS), -(-len(totals) // _COLUMNS)
    scope = f": the {len(shown)} of {len(bridges)} pairs with the most co-authors" * (shown != bridges)
    with matplotlib.rc_context(_STYLE):
        figure = Figure((max(4 * columns, 6.4), 2.7 * rows + 1), layout="constrained")
        figure.suptitle(f"Flows between fields, by year{scope}", weight="bold")
        for place, total in enumerate(totals, 1):
            axes = figure.add_subplot(rows, columns, place, xlim=(min(years) - 1, max(years) + 1))
            _panel(axes, total, series[total.kind, total.source, total.target])
        keys = [Patch(color=_BLUE), Line2D([], [], color=_ORANGE, linewidth=2)]
        figure.legend(
            keys, ["Observed", "Expected by chance"], loc="outside lower center", ncols=2, frameon=False
        )
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=150)
    return picture.getvalue()


def _panel(axes: Axes, total: Flow, flows: list[Flow]) -> None:
    verb, unit = ("cites", "Citations") if total.kind == "citation" else ("with", "Pairs of co-authors")
    ratio = "None expected" if total.ratio is None else f"In all, {total.ratio:.2f} times the expected"
    axes.set_title(fill(f"{total.source} {verb} {total.target}", 44, max_lines=2), weight="bold", pad=17)
    axes.annotate(ratio, (0, 1), (0, 5), "axes fraction", "offset points", color="#555555", fontsize=9)
    years = np.array([flow.year for flow in flows], float)
    axes.bar(years, [flow.observed for flow in flows], 0.7, color=_BLUE)
    axes.hlines([flow.expected for flow in flows], years - 0.45, years + 0.45, color=_ORANGE, linewidth=2)
    axes.set(ylabel=unit, ylim=(0, max(axes.get_ylim()[1], 1)))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.ticklabel_format(useOffset=False)
