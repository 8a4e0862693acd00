"""The map as a figure for a paper."""

from itertools import count
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from interfield.io.escaping import printable
from interfield.schema.maps import Map

_MOST_VECTORS = 10_000
"""More dots are drawn as one image, inside an SVG too."""
_YOU, _INK = "#a84d08", "#1d2528"
_PLATE = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 1.5}
_LABEL: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 8}


def map_figure(map: Map, colours: list[str], others: str) -> Figure:
    figure, dots = Figure((10, 10.6)), map.dots
    axes = figure.add_subplot(aspect="equal", xlim=(-0.07, 1.07), ylim=(-0.03, 1.03))
    axes.set_axis_off()
    palette = np.array([*colours, others])
    fields = np.array(dots.field)
    axes.scatter(
        dots.x,
        dots.y,
        s=np.clip(30_000 / len(fields), 0.8, 30) * np.sqrt(dots.papers),
        c=palette[np.where(fields < 0, len(colours), np.minimum(fields, len(colours)))],
        alpha=0.6,
        linewidths=0,
        rasterized=len(fields) > _MOST_VECTORS,
    )
    for span in map.bridges:
        ends = [map.areas[span.one], map.areas[span.other]]
        width = 0.4 + 3 * span.people / max(map.bridges[0].people, 10)
        axes.plot(
            [end.x for end in ends], [end.y for end in ends], color="#333333", alpha=0.35, linewidth=width
        )
    names = [*map.fields[: len(colours)], *["Other fields"] * (len(map.fields) > len(colours))]
    if keys := [
        Patch(color=colour, label=printable(name)) for colour, name in zip(palette, names, strict=False)
    ]:
        figure.legend(handles=keys, loc="outside lower center", ncols=2, fontsize=9)
    figure.draw_without_rendering()
    taken: list[Bbox] = []

    def has_room(label: Text) -> bool:
        """Keep a label if no earlier one is in its way, and else remove it."""
        label.set_in_layout(False)
        box = Text.get_window_extent(label).padded(2)
        if any(box.overlaps(other) for other in taken):
            label.remove()
            return False
        taken.append(box)
        return True

    for mark in map.marks:
        colour = _YOU if mark.is_you else _INK
        axes.plot(mark.x, mark.y, "o", color=colour, markeredgecolor="white", markersize=8)
        for rise in count(14, 15):
            label = axes.annotate(
                printable(mark.label),
                (mark.x, mark.y),
                (0, rise if mark.y < 0.5 else -rise),
                textcoords="offset points",
                arrowprops={"arrowstyle": "-", "color": colour, "linewidth": 0.6},
                bbox=_PLATE | {"facecolor": colour, "alpha": 1},
                color="white",
                **_LABEL,
            )
            label.get_window_extent()  # It places the text.
            if has_room(label):
                break
    for area in map.areas:
        has_room(axes.text(area.x, area.y, printable(area.name), bbox=_PLATE, **_LABEL))
    return figure
