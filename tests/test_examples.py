"""The examples in docstrings run, and give what they show."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import interfield

ROOT = Path(interfield.__file__).parent.parent
MODULES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in (ROOT / "interfield").rglob("*.py")
    if ">>> " in path.read_text("utf-8")
)
ON_A_WORKSPACE = [name for name in MODULES if ".workspace.methods." in name or "without_database" in name]


def run(name, **names):
    failed, attempted = doctest.testmod(import_module(name), extraglobs=names, verbose=False)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("name", [name for name in MODULES if name not in ON_A_WORKSPACE])
def test_examples(name):
    run(name)


def test_the_examples_of_the_workspace(trained, sample):
    for name in ON_A_WORKSPACE:
        run(name, workspace=trained, papers=sample.file)
