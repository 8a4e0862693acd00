"""``start``: from one ORCID to an answer."""

import sys
from typing import Annotated, Any
from urllib.parse import urlencode

from typer import Option, Typer, prompt

from interfield.cli.answers import print_answer, print_notices
from interfield.cli.options import Home, Json, TextFile, flags, problem_in
from interfield.cli.serving import Port
from interfield.cli.terminal import count, print_json, print_table, say, warn, workspace_at
from interfield.errors import InterfieldError
from interfield.schema.operations import BUDGET
from interfield.schema.queries import Query
from interfield.schema.reports import StartReport

commands = Typer()

_QUESTIONS = {
    "--orcid": "Your ORCID",
    "--text": "Your problem, in a sentence or two",
    "--keywords": "The expertise that you need",
}


@commands.command()
@flags(Query, only=["text", "keywords", "top"])
def start(
    orcid: Annotated[str | None, Option(help="Your ORCID, such as 0000-0002-1825-0097.")] = None,
    *,
    text_file: TextFile = None,
    budget: Annotated[int, Option(help="The most requests to OpenAlex. A search counts for ten.")] = BUDGET,
    serve: Annotated[bool, Option("--serve", help="Then open the answer in your browser.")] = False,
    port: Port = 8000,
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Find a partner with no files at hand: fetch papers from OpenAlex, train and answer.

    The same command again resumes. A key, if you have one, is read from OPENALEX_API_KEY.
    """
    orcid, text, keywords = _completed(
        orcid, problem_in(options.get("text"), text_file), options.get("keywords")
    )
    with workspace_at(home) as workspace:
        report = workspace.start(orcid, text=text, keywords=keywords, top=options["top"], budget=budget)
    if json:
        print_json(report)
    else:
        _print_corpus(report)
        print_answer(report.answer)
    print_notices(report.answer, printed=not json)
    if report.stopped:
        left = "; ".join(part.part for part in report.parts if not part.complete)
        warn(f"{report.stopped} Left out, wholly or in part: {left}. Run the same command again to resume.")
    if serve:
        from interfield.api.server import run

        asker = report.answer.asker.id if report.answer.asker else ""
        page = f"/results?{urlencode({'author': asker, 'text': text, 'keywords': keywords})}"
        with workspace_at(home) as workspace:
            run(workspace, "127.0.0.1", port, open_at=page if sys.stdout.isatty() else None)


def _completed(*given: str | None) -> list[str]:
    """On a terminal, ask for what is missing."""
    known = {option: (value or "").strip() for option, value in zip(_QUESTIONS, given, strict=True)}
    if (missing := [option for option in known if not known[option]]) and not sys.stdin.isatty():
        raise InterfieldError("".join(["Give these too:", *(f"\n  {o}: {_QUESTIONS[o]}" for o in missing)]))
    return [value or prompt(_QUESTIONS[option], err=True) for option, value in known.items()]


def _print_corpus(report: StartReport) -> None:
    rows = ((part.part, part.works, "" if part.complete else "unfinished") for part in report.parts)
    print_table("From OpenAlex", ["Part", "Works", ""], rows)
    say(
        f"This run spent {report.spent:,} of its {report.budget:,} requests. The workspace holds "
        f"{count(report.totals.papers, 'paper')} by {count(report.totals.authors, 'author')}."
    )
