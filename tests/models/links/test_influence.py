"""What a paper takes from a work, and how much it owes to it."""

import pytest

from interfield.models.links.influence import blended_influence, grade, takes
from interfield.schema.records import Link, Page


def said(context, section=""):
    return Link("", Page(), Page(), context, section)


ASSAY = said("Lipids were measured by the phosphorus assay of [[link]].", "Materials and Methods: Lipids")


@pytest.mark.parametrize(
    ("mention", "kind"),
    [
        (ASSAY, "tool"),
        (said("We use the parser of [[link]]."), "tool"),
        (said("We extend the model of [[link]] using priors."), "idea"),
        (said("Here we test the proposal of [[link]].", "Introduction"), "idea"),
    ],
)
def test_a_tool_is_told_from_an_idea(mention, kind):
    assert takes([mention]) == kind


def test_a_work_that_is_discussed_throughout_outranks_a_protocol_that_is_cited_as_often():
    discussed = [
        said("Cells capture the virus [[link]].", part) for part in ("Introduction", "Results", "Discussion")
    ]
    values = [
        blended_influence(discussed, {"other": 1}, nearness=0.8),
        blended_influence(discussed, {"other": 1}, nearness=0),
        blended_influence([ASSAY] * 3, {"drill_down": 1}, nearness=0),
    ]
    assert list(map(grade, values)) == ["strong", "middle", "weak"]
