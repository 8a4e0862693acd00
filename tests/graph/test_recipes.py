"""The Python in the manual's page on Cypher, run as it stands."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "cypher.md").read_text("utf-8")


@pytest.mark.parametrize("heading", ["The official driver", "py2neo"])
def test_a_recipe_prints_the_most_published(heading, trained, server, sample, monkeypatch):
    recipe = re.search(f"^### {heading}$.*?```python\n(.*?)```", MANUAL, re.MULTILINE | re.DOTALL)[1]
    for name in ("uri", "username", "password"):
        monkeypatch.setenv(f"NEO4J_{name.upper()}", getattr(server, name))
    done = subprocess.run([sys.executable, "-c", recipe], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr

    papers = (paper for paper in sample.papers if "Machine Learning" in paper.domains)
    counts = Counter((person.id, person.name) for paper in papers for person in paper.authors)
    most = sorted((-count, name) for (_, name), count in counts.items())[:5]
    assert done.stdout.splitlines() == [f"{name} {-count}" for count, name in most]
