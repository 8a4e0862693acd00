"""``papers``."""

from typing import Annotated, Any

from typer import Argument, Typer

from interfield.cli.options import Home, Json, TextFile, flags, problem_in
from interfield.cli.terminal import dotted, print_json, say, warn, workspace_at
from interfield.schema.papers import PaperQuery

commands = Typer()


@commands.command()
@flags(PaperQuery)
def papers(
    text: Annotated[str | None, Argument(help="What they should be about, in any words.")] = None,
    *,
    text_file: TextFile = None,
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Find papers by meaning, each with its best sentence."""
    with workspace_at(home) as workspace:
        found = workspace.search_papers(problem_in(text, text_file), **options)
    if json:
        print_json(found)
    for place, paper in enumerate([] if json else found.papers, 1):
        say(f"\n{place}. {paper.title}", "bold")
        first = paper.authors[0].name + " and others" * (len(paper.authors) > 1) if paper.authors else ""
        say("   " + dotted([first, paper.year, paper.venue, paper.doi or paper.id]), "dim")
        if paper.quote.strip("…") not in paper.title:
            say(f"   “{paper.quote}”")
    for notice in found.notices:
        warn(notice)
