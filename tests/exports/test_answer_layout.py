"""A shortened quote is still a quote."""

from hypothesis import given, settings
from hypothesis import strategies as st

from interfield.exports.answer_layout import excerpt, marked_words
from interfield.schema.answers import NeedEvidence

WORDS = st.lists(
    st.sampled_from(["the", "soil,", "of", "(H5N1)", "<b>", "禽流感" * 30, "rotation"]), max_size=30
)


@settings(derandomize=True, max_examples=50)
@given(WORDS, WORDS, st.integers(30, 160), st.booleans())
def test_an_excerpt_holds_the_need_and_marks_each_cut(before, after, length, was_cut):
    sentence = " ".join([*before, "pigs", *after])
    shown = excerpt(NeedEvidence("pig", True, quote=f"…{sentence}…" if was_cut else sentence), length)
    assert "pigs" in shown
    assert len(shown) <= length + 2
    assert shown.strip("…") in sentence
    assert shown.startswith("…") or (sentence.startswith(shown.strip("…")) and not was_cut)
    assert shown.endswith("…") or (sentence.endswith(shown.strip("…")) and not was_cut)
    assert "".join(piece for piece, _ in marked_words(shown, "pig")) == shown
