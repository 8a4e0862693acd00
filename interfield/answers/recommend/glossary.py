"""The field's own words for a need: the corpus's terms that the matching papers use, and others do not."""

from itertools import chain, islice, zip_longest

from interfield.models.naming import naming_terms
from interfield.models.terms import distinct
from interfield.schema.answers import Term
from interfield.search.engine import Search
from interfield.search.hits import Hits

_SHOWN = 6


def terms_for(search: Search, searches: list[Hits]) -> list[Term]:
    """List the terms of each strongly matched search in turn. None is a part of another."""
    corpus = search.corpus
    ranked = [
        naming_terms(search.terms, hits.votes**2, 3 * _SHOWN, corpus.titles)
        for hits in searches
        if hits.is_strong
    ]
    phrases = islice(distinct(filter(None, chain.from_iterable(zip_longest(*ranked)))), _SHOWN)
    return [
        Term(phrase, int((~corpus.is_stated[corpus.concordance.holders(phrase)]).sum())) for phrase in phrases
    ]
