"""Expertise in a need: how well each paper matches it, summed over each author's papers."""

import re

import numpy as np

from interfield.corpus.arrays import Floats
from interfield.corpus.corpus import Corpus

_PHRASE = re.compile(r'(?:["“„«][^"“”„«»\n]*["”“»]|[^,;\n，；、])+')
_MEMORY = 5


def phrases(keywords: str) -> list[str]:
    """Cut keywords at the commas that are not within quotation marks."""
    return [phrase.strip() for phrase in _PHRASE.findall(keywords) if phrase.strip()]


def expertise(corpus: Corpus, shown: Floats, discount: float = 1) -> Floats:
    """Sum the papers' scores for each author, each times exp(-age / 5 years) / √(team size).

    That factor is raised to the power ``discount``.
    """
    papers = np.flatnonzero(shown)
    worth = np.exp(-corpus.ages[papers] / _MEMORY) / np.maximum(corpus.team_sizes[papers], 1) ** 0.5
    return (shown[papers] * worth**discount) @ corpus.teams[papers]
