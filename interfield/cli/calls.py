"""``calls``."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer
from typer.core import TyperCommand

from interfield.answers.calls.digests import deadline_in_words, why
from interfield.cli.answers import print_bullet
from interfield.cli.options import Among, Home, Json, flags, people_in, spare
from interfield.cli.terminal import count, dotted, print_json, progress_bars, say, warn, workspace_at
from interfield.errors import InterfieldError
from interfield.exports.csv import open_sheet
from interfield.io.saving import writing_to
from interfield.schema.calls import CallMatch, CallQuery, CallRound
from interfield.schema.operations import TrainingOptions
from interfield.workspace.without_database import calls_on_files, read_calls

commands = Typer()


class _WithCorpus(TyperCommand):
    """A command whose ``--corpus`` takes every file that follows it."""

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:  # type: ignore[override]
        spread: list[str] = []
        for word in args:
            follows_a_file = spread[-2:-1] == ["--corpus"] and not word.startswith("-")
            spread += ["--corpus", word] if follows_a_file else [word]
        return super().parse_args(ctx, spread)


@commands.command(cls=_WithCorpus)
@flags(CallQuery)
@flags(TrainingOptions, only=["encoder"])
def calls(
    files: Annotated[
        list[Path], Argument(help="Sheets of calls, folders, or documents: PDF, Word, text or a web page.")
    ],
    *,
    among: Among = None,
    corpus: Annotated[
        list[Path] | None,
        Option(metavar="FILE...", help="Take the papers from these files, with no database."),
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the digests as a sheet.")] = None,
    drafts: Annotated[Path | None, Option(metavar="FOLDER", help="Write each digest as an e-mail.")] = None,
    mark_told: Annotated[bool, Option("--mark-told", help="Leave these calls out of later digests.")] = False,
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Name who should hear of each funding call, and draft a digest for each person. Nothing is sent."""

    encoder = options.pop("encoder", TrainingOptions.encoder)
    if corpus and mark_told:
        raise InterfieldError("Only a workspace remembers what was told. Leave out --corpus or --mark-told.")
    if not corpus and encoder != TrainingOptions.encoder:
        raise InterfieldError("--encoder goes with --corpus FILE... A workspace uses that of its model.")
    if drafts and any(drafts.glob("*.eml")):
        raise InterfieldError(f"{drafts} holds drafts already, which could be sent twice. Name a new folder.")
    spare(csv, among, *files, *(corpus or []))
    read, options["among"] = read_calls(*files), people_in(among)
    if corpus:
        with progress_bars() as bars:
            found = calls_on_files(read, corpus, CallQuery(**options), encoder, bars)
        _save(found, csv, drafts)
    else:
        with workspace_at(home) as workspace:
            _save(found := workspace.calls(*read, **options), csv, drafts)
            if mark_told:
                workspace.mark_told(found.receipt)
    for call in found.calls:
        (print_json if json else _print_call)(call)
    for notice in [found.summary, *found.notices]:
        warn(notice)
    if csv or drafts:
        places = " and ".join(str(place) for place in (csv, drafts) if place)
        then = (
            "They are marked as told."
            if mark_told
            else ""
            if corpus
            else "Once sent, run this with --mark-told."
        )
        warn(f"Wrote {count(len(found.digests), 'digest')} to {places}. {then * bool(found.digests)}".strip())


def _save(found: CallRound, csv: Path | None, folder: Path | None) -> None:
    from interfield.exports.digests import DIGEST_HEADERS, digest_rows, drafts

    if csv:
        with open_sheet(csv, DIGEST_HEADERS) as add_rows:
            add_rows(digest_rows(found.digests))
    if folder:
        with writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
            for name, content in drafts(found.digests):
                (folder / name).write_bytes(content)


def _print_call(call: CallMatch) -> None:
    say(f"\n{call.title}", "bold")
    say(dotted([call.id, deadline_in_words(call.deadline), "closed" * call.closed, call.link]), "dim")
    for line in [f"Needs: {'; '.join(need.text for need in call.needs)}"] * bool(call.needs) + call.notices:
        say(line)
    for person in call.people:
        say(f"  {dotted([person.name, person.department, f'id {person.id}', 'told before' * person.told])}")
        for reason in why(person.evidence):
            print_bullet(reason)
    if call.needs and not call.people:
        say("  Nobody fits.")
