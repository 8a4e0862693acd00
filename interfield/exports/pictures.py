"""Drawing with matplotlib, in one style, as SVG or PNG. The same figure gives the same bytes."""

import io
import threading
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.figure import Figure

BLUE, ORANGE, GREY = "#0072b2", "#e69f00", "#555555"
FORMATS = ("png", "svg")

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.constrained_layout.use": True,
    "figure.labelsize": 10,
    "figure.titleweight": "bold",
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "lines.markersize": 4,
    "savefig.dpi": 200,
    "svg.fonttype": "none",  # Text stays text, to be edited.
    "svg.hashsalt": "interfield",
    "text.parse_math": False,  # A domain's name may hold dollar signs.
}
_drawing = threading.Lock()
"""matplotlib's style is global, and a server has many threads."""


def picture(draw: Callable[[], Figure], format: str) -> bytes:
    with _drawing, matplotlib.rc_context(_STYLE):
        draw().savefig(content := io.BytesIO(), format=format, metadata={"Date": None})
    return content.getvalue()
