"""``bridges`` measures where fields meet, and ``map`` draws them."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import print_json, print_table, say, workspace_at
from interfield.corpus.contact import hardly_met
from interfield.io.saving import whole_file, writing_to
from interfield.schema.bridges import Bridge, Flow

commands = Typer()


@commands.command()
def bridges(
    out: Annotated[Path, Option(metavar="FOLDER", help="Where to write the files.")] = Path("bridges"),
    between: Annotated[
        tuple[str, str] | None, Option(metavar="A B", help="Two domains. By default, every pair.")
    ] = None,
    top: Annotated[int, Option(help="How many pairs and brokers to show. The files have them all.")] = 10,
    json: Json = False,
    home: Home = None,
) -> None:
    """Measure diversity, brokerage and the flows between fields: CSV, a plot and a VOSviewer network."""
    with workspace_at(home) as workspace:
        report = workspace.bridges(out, between, top=top)
    if json:
        print_json(report)
        return
    if len(report.bridges) == 1:
        _print_pair(report.bridges[0])
    else:
        _print_pairs(report.bridges, top)
    say(f"\nWrote to {out}: {', '.join(Path(file).name for file in report.files)}")


@commands.command("map")
def map_(
    out: Annotated[
        Path, Option(metavar="FILE", help="A page (.html), a picture (.svg, .png), or numbers (.csv, .json).")
    ],
    people: Annotated[bool, Option("--people", help="Map the people, not the papers.")] = False,
    mark: Annotated[list[str] | None, Option(metavar="PERSON", help="Label this person. Repeatable.")] = None,
    home: Home = None,
) -> None:
    """Draw the papers by meaning and ties, coloured by field, with the bridges between fields."""
    from interfield.exports.maps import format_of, map_file

    format = format_of(out)
    with workspace_at(home) as workspace:
        content = map_file(workspace.map("people" if people else "papers", mark or ()), format)
    with writing_to(out), whole_file(out) as stream:
        stream.write(content)
    say(f"Wrote {out}.")


def _print_pairs(found: list[Bridge], top: int) -> None:
    cites = len(found[0].totals) > 1
    print_table(
        f"Pairs of fields ({min(top, len(found))} of {len(found)})",
        ["A", "B", "Distance", "Papers", "Co-authors", *["A cites B", "B cites A"] * cites, "First broker"],
        (
            [
                bridge.field,
                bridge.other,
                f"{bridge.distance:8.2f}",
                f"{bridge.joint_papers:5,}{' ' if bridge.met else '*'}",
                *(f"{t.observed:6,.0f} {_ratio(t)}" for t in bridge.totals if t.category is None),
                bridge.brokers[0].name if bridge.brokers else "",
            ]
            for bridge in found[:top]
        ),
    )
    say("\n× is observed over expected by chance. For one pair's brokers, add --between A B.")
    if not all(bridge.met for bridge in found[:top]):
        say("* These fields have hardly met: too few papers or people join them to go by.")


def _print_pair(bridge: Bridge) -> None:
    print_table(
        f"{bridge.field} and {bridge.other}, at a distance of {bridge.distance:.2f}",
        ["Flow", " Observed", " Expected", "Ratio", "95% interval"],
        (
            [
                _name(t),
                f"{t.observed:9,.1f}",
                f"{t.expected:9,.1f}",
                _ratio(t),
                f"{t.low:,.0f} to {t.high:,.0f}",
            ]
            for t in bridge.totals
        ),
    )
    if not bridge.met:
        say(f"\n{hardly_met(bridge.field, bridge.other, bridge.joint_papers)}")
    if not bridge.brokers:
        say("\nNobody is a broker between them.")
        return
    print_table(
        "Brokers",
        ["Name", "Id", "Home", "Papers", "Diversity", "Brokerage"],
        (
            [b.name, b.id, b.home or "", b.papers, _diversity(b.diversity), f"{b.brokerage:9,.1f}"]
            for b in bridge.brokers
        ),
    )
    say("\nThe paper that makes each a bridge", "bold")
    for broker in bridge.brokers:
        if paper := broker.paper:
            say(f"  {broker.name}: {paper.title}{f' ({paper.year})' * bool(paper.year)}  [{paper.id}]")


def _name(flow: Flow) -> str:
    if flow.kind == "coauthorship":
        return "Pairs of co-authors"
    return f"  {flow.category}" if flow.category else f"{flow.source} cites {flow.target}"


def _ratio(flow: Flow) -> str:
    return "" if flow.ratio is None else f"×{flow.ratio:.{3 if 0 < flow.ratio < 0.01 else 2}f}"


def _diversity(value: float | None) -> str:
    return "" if value is None else f"{value:9.2f}"
