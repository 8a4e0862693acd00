"""A program that follows the released manual keeps working."""

from pathlib import Path

from tests.promises import printed, surface
from tests.promises.everything import fill

LINES = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()
PROMISED = {line for line in LINES if line and not line.startswith("#")}


def test_every_name_that_the_manual_shows_is_still_there(workspace, cypher, cli, tmp_path):
    fill(workspace, tmp_path)
    today = {*surface.python(), *surface.commands(), *surface.choices(), *surface.routes(workspace)}
    today |= {*surface.graph(cypher), *surface.variables(), *surface.team_columns(workspace)}
    today |= {*printed.keys(cli, tmp_path)}

    assert sorted(PROMISED - today) == [], "Keep these, or give the upgrade step in CHANGELOG.md."
