"""An option is declared once, and every front end has it."""

import inspect
from dataclasses import dataclass
from typing import Annotated, get_type_hints

import pytest
from typer import Typer
from typer.testing import CliRunner

from interfield import Query, TeamQuery, Workspace
from interfield.cli.options import flags
from interfield.schema import operations, papers, queries
from interfield.schema.options import Option, declared
from interfield.workspace.operations.batch import request_model


@pytest.mark.parametrize(
    ("options", "keywords", "positional"),
    [
        (Query, queries.QueryKeywords, "author"),
        (queries.Pair, queries.PairKeywords, "author partner"),
        (papers.PaperQuery, papers.PaperKeywords, "text"),
        (TeamQuery, queries.TeamKeywords, "needs"),
        (operations.TrainingOptions, operations.TrainingKeywords, None),
        (operations.EvaluationOptions, operations.EvaluationKeywords, None),
        (operations.FetchOptions, operations.FetchKeywords, None),
    ],
)
def test_type_checkers_see_the_options_that_are_declared(options, keywords, positional):
    types = {name: kind for name, kind, _, _ in declared(options) if name not in (positional or "").split()}
    assert get_type_hints(keywords) == types


def test_help_shows_each_option_with_its_default():
    parameters = inspect.signature(Workspace.recommend).parameters
    assert list(parameters)[:3] == ["self", "author", "text"]
    assert (parameters["top"].default, parameters["top"].annotation) == (10, int)


def test_a_new_field_is_a_flag_and_a_key_of_a_request():
    @dataclass(frozen=True, kw_only=True)
    class Wider(Query):
        fewest_papers: Annotated[int, Option("Name only people with so many papers.")] = 1

    app, got = Typer(), {}

    @app.command()
    @flags(Wider, but=["among"])
    def ask(**options):
        got.update(options)

    assert CliRunner().invoke(app, ["--text", "bees", "--fewest-papers", "3"]).exit_code == 0
    assert Wider(**got) == Wider(text="bees", fewest_papers=3)
    key = request_model("Wider", Wider).model_json_schema()["properties"]["fewest_papers"]
    assert (key["type"], key["description"]) == ("integer", "Name only people with so many papers.")
