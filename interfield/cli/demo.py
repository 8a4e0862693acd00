"""``demo``: loading, training and asking, on a generated bibliography."""

import logging
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from interfield.cli.answers import print_answer
from interfield.cli.loading import print_load
from interfield.cli.options import Home
from interfield.cli.serving import Port
from interfield.cli.terminal import progress_bars, say, workspace_at
from interfield.cli.training import print_training
from interfield.exports.jsonl import json_line, paper_record
from interfield.workspace import Workspace
from interfield.workspace.store.connection import home_folder, local_server

commands = Typer()

_NEXT = """
To see the same in your browser:

  interfield demo --serve

On your own files:

  interfield load FILE... --domain NAME     once for each field
  interfield train
  interfield recommend "Your Name" --target NAME

With no files:

  interfield start"""


@commands.command()
def demo(
    serve: Annotated[bool, Option("--serve", help="Then open the sample's pages, until Ctrl-C.")] = False,
    port: Port = 8000,
    home: Home = None,
) -> None:
    """See it work on a generated bibliography, in a workspace of its own."""
    from interfield.loaders.sample import ASKER, PLAIN_NEED, TARGET, sample_papers, with_sentences

    say("This bibliography is generated. Its people and papers are made up.", "bold")
    with _own_workspace(home_folder(home) / "demo") as workspace, tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.jsonl")
        sample.write_text(
            "".join(json_line(paper_record(p)) + "\n" for p in with_sentences(sample_papers())),
            encoding="utf-8",
        )
        print_load(workspace.load(sample))
        print_training(workspace.train())
        say(f'\n$ interfield recommend "{ASKER}" --text "{PLAIN_NEED}" --top 2', "dim")
        print_answer(workspace.recommend(ASKER, text=PLAIN_NEED, top=2))
        say(f'\n$ interfield recommend "{ASKER}" --target "{TARGET}" --top 2 --reasons', "dim")
        print_answer(workspace.recommend(ASKER, target=TARGET, top=2), full=True)
        say(_NEXT)
        if serve:
            from interfield.api.server import run

            run(workspace, "127.0.0.1", port, open_at="/" if sys.stdout.isatty() else None, guarded=False)


@contextmanager
def _own_workspace(home: Path) -> Iterator[Workspace]:
    """It has its own server whatever NEO4J_URI says, and stops it afterwards."""
    server = local_server(home)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `kill` stops the server too
    try:
        logging.disable(logging.INFO)  # The notice that the server will keep running is not true of this one.
        with progress_bars() as bars:
            address = server.start(bars)
        logging.disable(logging.NOTSET)
        with workspace_at(home, address) as workspace:
            yield workspace
    finally:
        server.stop()
        signal.signal(signal.SIGTERM, before)
