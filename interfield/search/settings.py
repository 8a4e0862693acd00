"""Every setting of the search engine. docs/methods/search.md explains how they work together.

The weights are fitted by ``scripts/fit_relevance.py``. The rest are chosen on the requests in
``benchmarks/``.
"""

# Reading a request

SHORT_REQUEST = 40
"""In a text of more words, only a sentence that asks outright names a need."""
LONGEST_REQUEST = 80
"""A text of more words is an abstract or a proposal, in which that sentence must ask for a partner."""
LONGEST_NAME = 4
"""A phrase of more words than this describes a subject, and is not its name."""
MOST_PIECES = 4
"""A phrase of more names than this is a title, and is not cut into needs."""
USES_OF_A_TERM = 3
"""A phrase that so many titles or keywords hold is a term, and is never cut."""
BY_MEANING = 20
"""How many of a need's alternatives are searched for by meaning."""

# Relevance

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
LONGEST_PHRASE = 8
"""A need of more words than this is a text, and is not looked for as a phrase."""
IN_A_VENUE = 0.8
"""The phrase match of a paper whose journal has the need in its name. It is how a discipline is found."""
NEAR = 0.5
"""The closeness in meaning from which a paper is scored at all, if it lacks the need's words."""
MOVED = 15
"""How many of the nearest papers are compared with the moved need, × √(papers)."""
PULLING_TERMS, CENTRING = 12, 0.25
"""A need is moved toward so many of the nearest terms, and by this share away from the mean of all papers."""
OWN_SUBJECT = 0.6
"""The share of the asker's own subject that is taken out of the meaning of a need in plain words."""
BEARS = 0.05
"""The least relevance to a need at which a paper counts at all, and may be cited."""
STRONG, STRONG_BY_WORDS = 0.08, 0.5
"""Some papers fit a need from this ``Hits.fit``, or if any paper holds its very words."""
STRONG_SAMPLE = 1 / 6
"""How many of the best papers are averaged to decide whether a need fits, × √(papers)."""

# Which papers show a need

SHOWS = 0.25
"""The relevance from which a paper shows a need that is named."""
CLOSE = 1.1
"""The closeness in meaning that a paper needs to show a need whose words it lacks."""
BEYOND_A_WORD = 0.1
"""By how much a paper must be closer to a phrase than to any one of its words, to show the phrase."""
SHOWS_PLAIN_WORDS, CLOSE_TO_PLAIN_WORDS = 0.12, 0.9
"""The relevance and the closeness in meaning from which a paper shows a need that is described, not named."""
LONGEST_DESCRIPTION = 20
"""A need of more words than this is an abstract, whose meaning is sure enough without the next two checks."""
AGREEING, AGREEMENT = 20, 0.43
"""No paper shows a description unless its best papers, up to so many, have this mean mutual cosine."""
WITHOUT_A_WORD = 0.08
"""No paper shows a description if its nearest come closer by more than this when one word is left out."""
MENTIONS, UNWANTED_NAME = 0.5, 1.5
"""The phrase match from which a paper is on an unwanted subject, and the weight of its bare name."""
FREE = 0.5
"""How free of the unwanted subjects a paper must be to show a need."""
LONGEST_QUOTE = 32
"""In words."""

STATED_SYNONYM, STATED_NEAR = 1.85, 0.1
"""The closeness from which a short stated interest means a need, and the most relevance that it has below."""

# From papers to people

STATED_PAPERS = 3
"""A stated interest stands for a line of work, and counts for its person as so many undated papers."""
VOTERS = 7
"""How many of the most relevant papers count for their authors, × √(papers)."""
TELLING_WORDS, FEEDBACK = 10, 3
"""How many of the best papers' words stand for a plain need, and their weight in a paper's log-odds."""
MEMORY = 4
"""In so many years a paper's weight for its authors falls by a factor of e."""
AGE_IN_CITING = 0.3
"""The power to which that weight is raised when the papers to cite are chosen, so that relevance leads."""
DISCOUNT = 0.2
"""Age and large teams count only mildly in a recommendation, so that one new paper does not outweigh five."""
LACKING = 0.005
"""The strength of someone on one of several needs when they have no paper on it."""
AS_NEAR_AS_CAN_BE, NEARNESS_STEP = 1.3, 0.12
"""A paper of this closeness has a nearness of 1, which falls by a factor of e with each such step."""
IN_SEPARATE_PAPERS = 0.05
"""The worth of having several needs in separate papers, where one paper on them all adds up to 1."""
OWN_PROBLEM = 0.5
"""By so much at most, work on the asker's own problem raises the score of someone who has the need."""
FOCUS = 2
"""The power of the share of someone's work that is free of the unwanted subjects."""

# What each field makes of a need

PAPERS_OF_A_READING = 10
"""What a field makes of a need is judged by so many of its nearest papers."""
LEAST_READING, AS_GOOD_A_READING = 0.7, 0.25
"""A field's reading is offered from this mean closeness, if that is within so much of the best field's."""
APART = 0.3
"""Two readings differ if the cosine of their papers, measured from the corpus's centre, is below this."""

# Similarity, and reviewers

SUMMARY = 2_500
"""A text of more characters than this is read in passages, and a shorter one by its opening."""
PASSAGE, PASSAGES = 600, 12
"""The characters of a passage, and the most that are read, evenly spread."""
LIKE_A_CAREER = 0.2
"""The least TF-IDF cosine at which a paper is like all of an asker's, which share some words with any."""
KNOWS, KNOWS_BY_WORDS = 0.27, 0.12
"""The least affinity of a reviewer who knows a proposal's subject, with an encoder and without."""

# Calls

CALL_FITS, CALL_FITS_BY_WORDS = 1.05, 0.2
"""The closeness to a call's title, or the TF-IDF cosine, that three papers of a person must average."""
CALL_ONE_PAPER = 0.7
"""The share of the nearest paper's value that the other two count for at least."""
CALL_BEARS = 0.8
"""The share of ``CALL_FITS`` from which a paper's needs count for the call."""
CALL_SURE = 0.7
"""The relevance from which a paper that fits the call shows a need, even one that it words otherwise."""
CALL_NEED = 0.4
"""The most that a main need of the call adds to someone's fit. Another need adds a quarter of that."""
