"""Corrections as steps that can be undone."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interfield import InterfieldError
from interfield.resolution import history
from interfield.schema.records import Authorship, Corrections, Member

NAMES = st.dictionaries(st.sampled_from("abc"), st.sampled_from("xyz"))
STATES = st.builds(
    Corrections,
    author_names=NAMES,
    domain_names=NAMES,
    people=st.sampled_from([{}, {"a": [Authorship(("p",), "Ann", 0)]}]),
    roster=st.sampled_from([[], [Member("Ann")], [Member("Bob")]]),
)


def made(first, *later):
    for number, state in enumerate(later):
        first = history.recorded(first, replace(state, history=first.history), f"step {number}")
    return first


def undo(said, place):
    return history.undone(said, history.id_of(history.steps(said)[place]))[0]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(STATES, min_size=1, max_size=4))
def test_undoing_the_last_step_goes_back_through_every_state(states):
    said, seen = made(*states), []
    while history.steps(said):
        seen.append(replace(said, history=[]))
        said = undo(said, -1)
    assert said == Corrections()
    assert all(state in [*seen, said] for state in states)


def test_a_step_is_undone_out_of_turn_unless_a_later_one_rests_on_it():
    names = [{"a": "Ann"}, {"a": "Ann", "b": "Bob"}, {"a": "Anna", "b": "Bob"}]
    said = made(Corrections(), *(Corrections(author_names=each) for each in names))
    assert undo(said, 1).author_names == {"a": "Anna"}
    with pytest.raises(InterfieldError, match="First undo: step 2"):
        undo(said, 0)


def without_a(said):
    return replace(
        said,
        author_names={id: name for id, name in said.author_names.items() if id != "a"},
        people={},
        roster=[row for row in said.roster if row.name != "Ann"],
    )


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(STATES, min_size=1, max_size=4))
def test_a_rewritten_history_is_that_of_the_edited_states(states):
    def changes(said):
        return replace(said, history=[]), [step.before for step in said.history]

    rewritten = history.rewritten(made(Corrections(), *states), without_a)
    assert changes(rewritten) == changes(made(Corrections(), *map(without_a, states)))
