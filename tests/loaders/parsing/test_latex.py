"""Prose is hidden from the slow LaTeX decoder, which must change nothing."""

import random

from interfield.loaders.parsing import latex

PIECES = [
    *("a long stretch of plain words (n = 40), and more", "yield of maize rose by a tenth in all plots"),
    *(r"5\%", r"\&", r"Erd\H os", r"\'{e}", r"\emph{", "{", "}", r"\textbf", r"\alpha", "$x^2$", "--", "~"),
    *("``", "''", r"\ss", "\U00100000", "Zoë"),
]


def test_any_mix_of_prose_and_latex_decodes_as_it_would_whole():
    dice = random.Random(0)
    for _ in range(300):
        text = " ".join([r"\%", *dice.choices(PIECES, k=8)])
        assert latex.decoded(text) == latex._decoder.latex_to_text(text), text
