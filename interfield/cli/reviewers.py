"""``reviewers``."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from interfield.cli.answers import print_bullet, print_heading
from interfield.cli.options import Among, Csv, Home, Json, flags, people_in, spare
from interfield.cli.terminal import count, print_json, progress_bars, say, warn, workspace_at
from interfield.errors import InterfieldError
from interfield.exports.csv import open_sheet
from interfield.exports.reviewer_tables import REVIEWER_HEADERS, reviewer_rows
from interfield.schema.answers import common_notices
from interfield.schema.operations import TrainingOptions
from interfield.schema.queries import ReviewerQuery
from interfield.schema.reviewers import Reviewers

commands = Typer()


@commands.command()
@flags(ReviewerQuery)
@flags(TrainingOptions, only=["encoder"])
def reviewers(
    proposals: Annotated[Path, Argument(help="A document, a folder of them, a sheet, or JSON Lines.")],
    more_files: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    corpus: Annotated[
        list[Path] | None,
        Option(metavar="FILE...", help="Choose among these files' authors, with no database."),
    ] = None,
    *,
    among: Among = None,
    csv: Csv = None,
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Name independent reviewers for proposals, and those who have a conflict of interest."""
    from interfield.loaders.submissions import read_submissions

    encoder, files = options.pop("encoder", None), [*(corpus or []), *(more_files or [])]
    if not corpus and (more_files or encoder):
        raise InterfieldError(
            "Further files, and --encoder, go with --corpus FILE... Put several proposals in a folder."
        )
    spare(csv, proposals, among, *files)
    query, submissions = ReviewerQuery(among=people_in(among), **options), read_submissions([proposals])
    if files:
        from interfield.workspace.operations.reviewers import from_files

        with progress_bars() as bars:
            found = from_files(files, submissions, query, encoder, bars)
    else:
        with workspace_at(home) as workspace:
            found = workspace.reviewers(*submissions, **vars(query))
    if csv:
        with open_sheet(csv, REVIEWER_HEADERS) as add_rows:
            add_rows(reviewer_rows(found))
    common = common_notices(found)
    for one in found:
        if json:
            print_json(one)
        else:
            _print(one, common)
    for notice in common:
        warn(notice)


def _print(found: Reviewers, said_once: list[str]) -> None:
    say(f"\nReviewers for {found.id}", "bold")
    for notice in found.notices:
        if notice not in said_once:
            say(notice, "yellow")
    for rank, person in enumerate(found.reviewers, 1):
        print_heading(f"{rank:>2}. ", person, f"  affinity {person.affinity:.2f}")
        for reason in person.reasons:
            print_bullet(reason.text)
    if found.conflicts:
        say("\nWith a conflict of interest", "bold")
    for other in found.conflicts:
        say(f"    {other.name} (id {other.id}, affinity {other.affinity:.2f})")
        for conflict in other.why:
            print_bullet(conflict.text)
    if found.other_conflicts:
        say(
            f"    Also with a conflict, but a lower affinity: {count(found.other_conflicts, 'other')}.", "dim"
        )
