"""Papers, chains of co-authors and lists, as reasons and notices put them."""

from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.introductions import Chain
from interfield.schema.answers import LISTED_IN_A_NOTICE, Reason


def title(corpus: Corpus, paper: int) -> str:
    return f"“{corpus.titles[paper].removesuffix('.')}”"


def cite(corpus: Corpus, paper: int) -> str:
    year = corpus.years[paper]
    return title(corpus, paper) + f" ({year})" * bool(year)


def introduction(corpus: Corpus, chain: Chain, opening: str) -> Reason:
    """``opening`` begins the sentence, and ends with whatever stands for the chain's first author."""
    names = (corpus.author_names[author] for author in chain.authors[1:])
    steps = (f"wrote {cite(corpus, p)} with {name}" for p, name in zip(chain.papers, names, strict=True))
    return Reason(
        "introduction",
        f"{opening} {', who '.join(steps)}.",
        authors=[corpus.author_ids[author] for author in chain.authors],
        papers=[corpus.paper_ids[paper] for paper in chain.papers],
    )


def listing(items: list[str], separator: str = ", ") -> str:
    more = len(items) - LISTED_IN_A_NOTICE
    return separator.join(items[:LISTED_IN_A_NOTICE]) + f" and {more:,} more" * (more > 0)
