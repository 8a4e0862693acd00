"""The field's own words for a need: the corpus's terms that the matching papers use, and others do not."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from interfield.models.meaning.terms import as_written, overlap
from interfield.models.ranking.context import Context
from interfield.models.ranking.matching import Match
from interfield.schema.answers import Term

_SHOWN = 6
_TITLES_READ = 12


def terms_for(context: Context, matches: list[Match]) -> list[Term]:
    """List the terms of each strong match in turn. None is a part of another."""
    ranked = [context.terms.used_by(match.votes, 4 * _SHOWN) for match in matches if match.strong]
    phrases = filter(None, chain.from_iterable(zip_longest(*ranked)))
    return [_term(context, phrase) for phrase in islice(_distinct(phrases), _SHOWN)]


def _distinct(phrases: Iterator[str]) -> Iterator[str]:
    seen: list[str] = []
    for phrase in phrases:
        if not any(overlap(phrase, other) for other in seen):
            seen.append(phrase)
            yield phrase


def _term(context: Context, phrase: str) -> Term:
    papers = context.corpus.concordance.holders(phrase)
    return Term(
        as_written(phrase, (context.corpus.titles[paper] for paper in papers[:_TITLES_READ])), len(papers)
    )
