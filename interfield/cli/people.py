"""``authors``: who is who."""

import shlex
from typing import Annotated

from typer import Argument, Option, Typer

from interfield.cli.answers import contact_of
from interfield.cli.options import Home, Json
from interfield.cli.terminal import count, dotted, print_json, say, workspace_at
from interfield.schema.reports import Doubt

commands = Typer()
authors = Typer(help="Find people, and correct who is who.", no_args_is_help=True)
commands.add_typer(authors, name="authors")

Id = Annotated[str, Argument(help="A person's id, as `authors find` shows it.")]
Ids = Annotated[list[str], Argument(help="People's ids, as `authors find` shows them.")]
_PARTS_SHOWN = 4


@authors.command()
def find(
    name: str,
    top: Annotated[int, Option(min=1, help="How many people to show.")] = 10,
    papers: Annotated[int, Option(min=0, help="How many papers of each to show. --json has them all.")] = 5,
    json: Json = False,
    home: Home = None,
) -> None:
    """Show the people who could go by a name, with their papers."""
    with workspace_at(home) as workspace:
        found = workspace.find_authors(name, top) or [workspace.author(name)]  # which names the nearest
        careers = [workspace.career(person.id) for person in found]
    for career in careers:
        if json:
            print_json(career)
            continue
        say(f"\n{career.name}", "bold")
        posts = [post.name for post in career.institutions[:2]]
        facts = [f"id {career.id}", count(career.papers, "paper"), *career.homes, *posts, contact_of(career)]
        say(dotted(facts), "dim")
        for work in career.works[:papers]:
            say(f"  {work.year or '    '}  {work.title}  [{work.id}]")


@authors.command()
def review(
    top: Annotated[int, Option(min=1, help="How many cases to show.")] = 20,
    roster: Annotated[bool, Option("--roster", help="Only the cases of people on the roster.")] = False,
    json: Json = False,
    home: Home = None,
) -> None:
    """List the doubtful merges and splits, the weightiest first."""
    with workspace_at(home) as workspace:
        doubts = workspace.review_authors(roster=roster)
    for doubt in doubts[:top]:
        if json:
            print_json(doubt)
        else:
            _print_doubt(doubt)
    if not json:
        more = f" These are the first {top}." * (len(doubts) > top)
        hint = " `interfield authors confirm ID...` says that people are right as they are." * bool(doubts)
        say(f"\n{count(len(doubts), 'doubtful case')}.{more}{hint}")


def _print_doubt(doubt: Doubt) -> None:
    same = doubt.kind == "same"
    say(f"\n{doubt.name}: {'one person, not two' if same else 'several people, not one'}?", "bold")
    say(f"  {doubt.reason}")
    for papers, title in list(zip(doubt.papers, doubt.titles, strict=True))[:_PARTS_SHOWN]:
        say(f"  - {count(len(papers), 'paper')}, such as “{title}”")
    words = ["merge", *doubt.authors] if same else ["split", *doubt.authors, *doubt.papers[1]]
    say(f"  If so: interfield authors {shlex.join(words)}", "dim")


@authors.command()
def merge(ids: Ids, home: Home = None) -> None:
    """Say that these are one person, who keeps the first id."""
    with workspace_at(home) as workspace:
        person = workspace.merge_authors(*ids)
    say(f"{person.name} ({person.id}) now has {count(person.papers, 'paper')}.")


@authors.command()
def split(
    id: Id,
    papers: Annotated[list[str], Argument(help="The ids of the namesake's papers.")],
    home: Home = None,
) -> None:
    """Say that some of a person's papers are a namesake's."""
    with workspace_at(home) as workspace:
        person = workspace.split_author(id, *papers)
    say(f"Another {person.name} ({person.id}) now has {count(person.papers, 'paper')}.")


@authors.command()
def rename(id: Id, name: str, home: Home = None) -> None:
    """Show a person under another name. They still answer to those that their papers use."""
    with workspace_at(home) as workspace:
        person = workspace.rename_author(id, name)
    say(f"{person.id} is now shown as {person.name}.")


@authors.command()
def confirm(ids: Ids, home: Home = None) -> None:
    """Say that each of these is one person, and a different one."""
    with workspace_at(home) as workspace:
        workspace.confirm_authors(*ids)
    say("They stay as they are.")


@authors.command()
def forget(
    id: Id,
    undo: Annotated[bool, Option("--undo", help="Let later loads bring them in again.")] = False,
    home: Home = None,
) -> None:
    """Remove a person from the graph, the answers and the cache, and keep them out of later loads."""
    with workspace_at(home) as workspace:
        totals = workspace.forget_author(id, undo=undo)
    if undo:
        say("Load their files again to bring them back.")
    else:
        say(f"Done. The graph holds {count(totals.papers, 'paper')} by {count(totals.authors, 'author')}.")
