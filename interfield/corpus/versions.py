"""Which papers repeat another: its erratum, its preprint, or the same title published again."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from interfield.corpus.arrays import Mask
from interfield.schema.records import Paper
from interfield.text.folding import title_key

_NOTICE = r"(?:(?:author|publisher)\S* )?(?:errat(?:um|a)|corrigend(?:um|a)|correction|addendum|retraction)"
_ERRATUM = re.compile(
    rf"^{_NOTICE}(?:(?: note)?(?: to| for| on)? ?[:.“\"‘–—-]| to | for )"
    rf"|[(\[](?:vol\.? \d+,.*|{_NOTICE}[^)\]]*[)\]])\.?$"
    rf"|[:.–—-] {_NOTICE}\.?$",
    re.IGNORECASE,
)
_PREPRINT = re.compile(r"rxiv|^corr\b|ssrn|preprint|research square|10\.48550/|10\.1101/\d", re.IGNORECASE)
_MOST_COMPARED = 200
"""Near-identical titles are looked for only while an author has up to this many titles."""
_LEAST_TITLE_SIMILARITY = 85
"""A preprint or erratum whose title is this similar to another, in percent, is a version of it."""


def repeats(papers: Sequence[Paper]) -> Mask:
    """Mark the papers that are another version of one that has the same first author."""
    by_author: dict[str, list[int]] = defaultdict(list)
    for place, paper in enumerate(papers):
        if paper.authors and not paper.retraction:
            by_author[paper.authors[0].id].append(place)
    marked = np.zeros(len(papers), bool)
    for own in by_author.values():
        if len(own) > 1:
            marked[own] = _repeats_among([papers[place] for place in own])
    return marked


def _repeats_among(papers: list[Paper]) -> list[bool]:
    """Mark the repeats among the papers of one first author.

    Papers with the same title, venue and year are parts of a series, and none is a repeat. The exception is
    one with no page number beside one that has a page number: that is its early-access version.
    """
    from rapidfuzz import fuzz

    titles = [_ERRATUM.sub("", paper.title) for paper in papers]
    secondary = [
        title != paper.title or bool(_PREPRINT.search(f"{paper.venue} {paper.doi}"))
        for title, paper in zip(titles, papers, strict=True)
    ]
    originals, marked = dict[str, Paper](), [False] * len(papers)
    for at in sorted(
        range(len(papers)), key=lambda at: (secondary[at], -(papers[at].year or 0), not papers[at].page)
    ):
        key, paper = title_key(titles[at]), papers[at]
        if first := originals.get(key):
            is_early = bool(first.page) and not paper.page
            marked[at] = secondary[at] or is_early or (paper.venue, paper.year) != (first.venue, first.year)
        elif secondary[at] and len(originals) <= _MOST_COMPARED:
            marked[at] = any(
                fuzz.ratio(key, other) >= _LEAST_TITLE_SIMILARITY or key.startswith(other)
                for other in originals
            )
        originals.setdefault(key, paper)
    return marked


def once_each(titles: Sequence[str], papers: Iterable[int], cited: Iterable[int] = ()) -> list[int]:
    """Keep the first paper of each title, and none with the title of one that is ``cited`` already.

    >>> once_each(["Soil", "SOIL.", "Rain", "Wind"], [1, 0, 2, 3], cited=[3])
    [1, 2]
    """
    seen, first = {title_key(titles[paper]) for paper in cited}, dict[str, int]()
    for paper in papers:
        first.setdefault(title_key(titles[paper]), int(paper))
    return [paper for key, paper in first.items() if key not in seen]
