"""``authors``: who is who."""

import shlex
import sys
from typing import Annotated

import typer
from typer import Argument, Option, Typer

from interfield.cli.answers import contact_of
from interfield.cli.options import Home, Json
from interfield.cli.terminal import count, dotted, print_json, say, workspace_at
from interfield.errors import InterfieldError
from interfield.schema.erasure import Erasure
from interfield.schema.reports import Doubt

commands = Typer()
authors = Typer(help="Find people, and correct who is who.", no_args_is_help=True)
commands.add_typer(authors, name="authors")

Id = Annotated[str, Argument(help="A person's id, as `authors find` shows it.")]
Ids = Annotated[list[str], Argument(help="People's ids, as `authors find` shows them.")]
_PARTS_SHOWN = 4
_PAPERS_SHOWN = 10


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
def describe(
    id: Id,
    interests: Annotated[
        str | None, Option(metavar="TEXT", help="What they work on, with semicolons between the entries.")
    ] = None,
    named: Annotated[
        bool | None, Option("--named/--not-named", help="Whether answers may name them.")
    ] = None,
    home: Home = None,
) -> None:
    """Set the interests that a person states, or their wish not to be named. With no option, show them."""
    with workspace_at(home) as workspace:
        if interests is None and named is None:
            person = workspace.career(id)
        else:
            person = workspace.describe_author(id, interests=interests, named=named)
    say(f"Stated interests of {person.name}: {'; '.join(person.stated_interests) or 'none'}.")
    say("Answers may name them." if person.named else "No answer names them.")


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
    yes: Annotated[bool, Option("--yes", help="Do not ask first. A script needs this.")] = False,
    home: Home = None,
) -> None:
    """Erase a person, and keep them out of later loads. It first shows who that is, and asks."""
    with workspace_at(home) as workspace:
        if undo:
            workspace.forget_author(id, undo=True)
            say("Load their files again to bring them back.")
            return
        if not (erasure := workspace.preview_forgetting(id)):
            say(f"{id} is forgotten already.")
        else:
            _print_erasure(erasure)
            if not (yes or sys.stdin.isatty()):
                raise InterfieldError("Nothing was changed. If this is the person, add --yes.")
            if not (yes or typer.confirm("Forget this person?")):
                raise InterfieldError("Nothing was changed.")
        totals = workspace.forget_author(id)
    say(f"Done. The graph holds {count(totals.papers, 'paper')} by {count(totals.authors, 'author')}.")


def _print_erasure(erasure: Erasure) -> None:
    say(erasure.name, "bold")
    facts = [*erasure.other_names, *erasure.institutions[:2], erasure.orcid, erasure.email]
    say(dotted([f"id {erasure.id}", *facts]), "dim")
    for heading, works in (
        ("Removed, since they are the only author", erasure.removed_papers),
        ("Kept, under the other authors", erasure.shared_papers),
    ):
        if works:
            say(f"\n{heading}: {count(len(works), 'paper')}")
        for work in works[:_PAPERS_SHOWN]:
            say(f"  {work.year or '    '}  {work.title}  [{work.id}]")
        if len(works) > _PAPERS_SHOWN:
            say(f"  and {len(works) - _PAPERS_SHOWN:,} more")
    numbers = {"roster row": erasure.roster_rows, "saved question": erasure.questions}
    also = [count(number, noun) for noun, number in numbers.items() if number]
    also.append("any corrections of this person, and any report of an update")
    say(f"\nAlso removed: {', '.join(also)}.")
    if namesakes := erasure.namesakes:
        more = f" and {len(namesakes) - _PARTS_SHOWN:,} more" * (len(namesakes) > _PARTS_SHOWN)
        say(f"Other people with a name like theirs stay: {', '.join(namesakes[:_PARTS_SHOWN])}{more}.")
        say("If one of them is the same person, first join the two with `interfield authors merge`.")
    for copy in erasure.copies:
        say(f"Left as it is: {copy}")
