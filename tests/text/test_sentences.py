import pytest

from interfield.text.sentences import sentence_of


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("It failed. ", "We use the parser of [[link]] here.", " It is fast."),
        ("It failed. ", "As in Fig. 2, cf. J. Smith et al. [[link]] agree.", " So do we."),
        ("It failed. ", "[[link]] showed why.", " We agree."),
        ("It failed. ", "Mice do too. [[link]]", " Rats do not."),
        ("", "No mark. At all.", ""),
    ],
)
def test_the_sentence_of_a_link(before, sentence, after):
    assert sentence_of(before + sentence + after) == sentence
