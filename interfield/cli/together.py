"""``together``."""

from typing import Annotated, Any

from typer import Argument, Option, Typer

from interfield.cli.answers import print_bullet, print_heading, print_subjects
from interfield.cli.options import Home, Json, TextFile, flags, problem_in
from interfield.cli.terminal import print_json, print_table, say, warn, workspace_at
from interfield.schema.queries import Pair
from interfield.schema.together import Together

commands = Typer()


@commands.command()
@flags(Pair)
def together(
    author: Annotated[str, Argument(help="Who asks: a name or an id.")],
    partner: Annotated[str, Argument(help="The other person.")],
    *,
    text_file: TextFile = None,
    letters: Annotated[
        bool, Option("--letters", help="Print drafts of a first letter. None is sent.")
    ] = False,
    json: Json = False,
    home: Home = None,
    **question: Any,
) -> None:
    """Say what two people could work on, what ties them, and how one can reach the other."""
    question["text"] = problem_in(question.get("text"), text_file)
    with workspace_at(home) as workspace:
        found = workspace.together(author, partner, **question)
    if json:
        print_json(found)
    elif letters:
        for letter in found.letters:
            say(f"\nTo: {letter.to.name} {f'<{letter.to.email}>' * bool(letter.to.email)}", "bold")
            say(f"Subject: {letter.subject}\n\n{letter.body}")
    else:
        _print_ties(found)
    for notice in found.notices:
        warn(notice)


def _print_ties(found: Together) -> None:
    print_heading(f"{found.asker.name} and ", found.partner)
    if found.together:
        say("\nWhat you could work on", "bold")
        print_subjects(found.together)
    for heading, reasons in (("Who could introduce you", found.chains), ("Who cites whom", found.citations)):
        if reasons:
            say(f"\n{heading}", "bold")
        for reason in reasons:
            print_bullet(reason.text)
    if found.venues:
        rows = ((venue.name, venue.yours, venue.theirs) for venue in found.venues)
        print_table("Where you both publish", ["Venue", "Yours", "Theirs"], rows)
