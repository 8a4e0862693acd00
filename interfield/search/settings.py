"""Every setting of the search engine. docs/methods/search.md explains how they work together.

The weights are fitted by ``scripts/fit_relevance.py``. The rest are chosen on ``benchmarks/needs.tsv``.
"""

WEIGHTS = {
    "bias": -4.46,
    "phrase": 2.57,
    "lacks the term": -0.53,
    "words of a term": 9.68,
    "meaning": 0.5,
    "meaning in the field's terms": 1.8,
}
"""Of the logistic model that gives relevance. ``Features`` says what each one weighs."""
WEIGHTS_BY_WORDS = {"bias": -4.25, "phrase": 4.38, "words": 13.92}
"""The same where there is no encoder, or a paper was loaded after the training and has no vector."""

BEARS = 0.05
"""The least relevance to a need, as it was asked, at which a paper counts at all, and may be cited."""
SHOWS = 0.25
"""The relevance from which a paper shows a need, and counts toward covering it in a team."""
STRONG, STRONG_BY_WORDS = 0.08, 0.5
"""A need is well matched from this ``Hits.fit``, or if any paper holds its very words."""
PART = 0.06
"""The fit from which a clause of a longer text is searched for as a need of its own."""

NEAR = 0.5
"""The closeness in meaning from which a paper is scored at all, if it lacks the need's words."""
MOVED = 15
"""How many of the nearest papers are compared with the moved need. It and the next two are × √(papers)."""
VOTERS = 5
"""How many of the most relevant papers count for their authors."""
STRONG_SAMPLE = 1 / 6
"""How many of the best papers are averaged to decide whether the match is strong."""

LONGEST_PHRASE = 8
"""A need of more words than this is a text, and is not looked for as a phrase."""
CLOSE = 1.1
"""The closeness in meaning that a paper needs to show a need whose words it lacks."""
BEYOND_A_WORD = 0.1
"""By how much a paper must be closer to a phrase than to any one of its words, to show the phrase."""
IN_A_VENUE = 0.8
"""The phrase match of a paper whose journal has the need in its name. It is how a discipline is found."""

MEMORY = 4
"""In so many years a paper's weight for its authors falls by a factor of e."""
AGE_IN_CITING = 0.3
"""The power to which that weight is raised when the papers to cite are chosen, so that relevance leads."""

LIKE_A_CAREER = 0.2
"""The least TF-IDF cosine at which a paper is like all of an asker's, which share some words with any."""
KNOWS, KNOWS_BY_WORDS = 0.27, 0.12
"""The least affinity of a reviewer who knows a proposal's subject, with an encoder and without."""
SUMMARY = 2_500
"""A text of more characters than this is read in passages, and a shorter one by its opening."""
PASSAGE, PASSAGES = 600, 12
"""The characters of a passage, and the most that are read, evenly spread."""
