"""Write the classes that Neo4j needs for a load into a class-data archive.

python -m tests.class_archive FILE

With ``-XX:SharedArchiveFile=FILE``, each later server maps them, and need not unpack and parse them anew.
That pays from about the tenth server, so only ``.ci/run`` does it. Another Java ignores the file.
"""

import os
import sys
import tempfile
from pathlib import Path

from interfield import Workspace
from interfield.exports.jsonl import json_line, paper_record
from interfield.graph.local import LocalServer, configuration, java, process
from interfield.loaders.sample import sample_papers
from tests.conftest import JAVA_OPTIONS, SETTINGS


def main(archive):
    usual = java.command

    def archiving(libraries, options, main_class, *arguments):
        if main_class == process.LAUNCHER.stem:  # It is left out: Java archives no class path with a folder.
            return usual(libraries, [*options, f"-XX:ArchiveClassesAtExit={archive}"], *arguments)
        return usual(libraries, options, main_class, *arguments)

    java.command = archiving
    configuration.SETTINGS |= SETTINGS
    os.environ["_JAVA_OPTIONS"] = JAVA_OPTIONS
    with tempfile.TemporaryDirectory() as home:
        file, server = Path(home, "papers.jsonl"), LocalServer(Path(home, "neo4j"), algorithms=False)
        file.write_text("".join(json_line(paper_record(p)) + "\n" for p in sample_papers(40)), "utf-8")
        try:
            with Workspace(home, address=server.start()) as workspace:
                workspace.load(file)
        finally:
            server.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
