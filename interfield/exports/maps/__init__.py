"""The map as a file: a page that needs no server, a picture, or its numbers."""

import json
from functools import partial
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from interfield.errors import InterfieldError
from interfield.exports.csv import sheet_bytes
from interfield.schema.maps import Map

FOLDER = Path(__file__).parent
FORMATS = ("html", "svg", "png", "csv", "json")
COLOURS = [
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),
    *("#7b52ab", "#8c6d31", "#a3a500", "#b2182b", "#1b9aaa"),
]
"""Of the largest fields. The others are grey."""
OTHERS = "#a9afb3"


def plotly() -> Path:
    """plotly.js, which draws the page's map, as its makers' Python package has it."""
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def format_of(path: Path) -> str:
    if (format := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise InterfieldError(f"{path.name}: a map's file ends in one of .{', .'.join(FORMATS)}.")
    return format


def map_file(map: Map, format: str) -> bytes:
    if format == "csv":
        dots, fields = map.dots, [*map.fields, ""]
        named = {"field": [fields[at] for at in dots.field], "area": [map.areas[at].name for at in dots.area]}
        columns = vars(dots) | named
        return sheet_bytes(list(columns), zip(*columns.values(), strict=True))
    if format == "json":
        return _json(map).encode()
    if format == "html":
        parts = {name: Markup((FOLDER / f"map.{name}").read_text("utf-8")) for name in ("html", "css", "js")}
        page = Markup((FOLDER / "alone.html").read_text("utf-8"))
        return page.format(
            data=Markup(_json(map)), plotly=Markup(plotly().read_text("utf-8")), **parts
        ).encode()
    from interfield.exports.maps.picture import map_figure
    from interfield.exports.pictures import picture

    return picture(partial(map_figure, map, COLOURS, OTHERS), format)


def _json(map: Map) -> str:
    """With no angle bracket, so that no title can end the script that holds it."""
    whole = vars(map) | {"colours": COLOURS, "others": OTHERS}
    return json.dumps(whole, separators=(",", ":"), default=vars).replace("<", "\\u003c")
