"""A program written against a released version keeps working."""

from pathlib import Path

from tests.promises import printed, surface
from tests.promises.everything import fill

PROMISED = Path(__file__).with_name("surface.txt")


def test_nothing_public_is_removed_renamed_or_added_unawares(workspace, cypher, cli, monkeypatch, tmp_path):
    fill(workspace, tmp_path)
    today = {*surface.python(), *surface.commands(), *surface.choices(), *surface.routes(workspace)}
    today |= {*surface.graph(cypher), *surface.variables(), *surface.team_columns(workspace)}
    today |= {*printed.keys(cli, tmp_path, monkeypatch)}
    promised = set(PROMISED.read_text(encoding="utf-8").splitlines())
    (listing := tmp_path / PROMISED.name).write_text("\n".join(sorted(today)) + "\n", encoding="utf-8")

    assert sorted(promised - today) == [], "These were released, and have to stay."
    assert sorted(today - promised) == [], f"To promise these too, copy {listing} to {PROMISED}."
