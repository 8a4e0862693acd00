"""The field's own words for a need: the corpus's terms that the matching papers use, and others do not."""

from itertools import chain, islice, zip_longest

from interfield.models.ranker.context import Context
from interfield.models.terms import distinct
from interfield.schema.answers import Term
from interfield.search.matching import Match

_SHOWN = 6


def terms_for(context: Context, matches: list[Match]) -> list[Term]:
    """List the terms of each strong match in turn. None is a part of another."""
    corpus = context.corpus
    ranked = [
        context.terms.used_by(match.votes, 3 * _SHOWN, corpus.titles) for match in matches if match.strong
    ]
    phrases = islice(distinct(filter(None, chain.from_iterable(zip_longest(*ranked)))), _SHOWN)
    return [Term(phrase, len(corpus.concordance.holders(phrase))) for phrase in phrases]
