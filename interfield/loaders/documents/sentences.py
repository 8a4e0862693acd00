"""Which marker of a citing sentence means a given work, when there is no reference list to ask."""

from interfield.loaders.documents.markers import BRACKETED, Named, named_in, numbers_in
from interfield.loaders.documents.windows import Span, groups, window
from interfield.schema.records import Reference
from interfield.text.folding import folded_words


def marked(sentences: list[str], work: Reference) -> list[str]:
    """The sentences in which one paper cites the work, each with the mark if its place can be told.

    It can by the author and year, by the only number that all the sentences share, or as the only marker.
    """
    numbers = [{n for found in BRACKETED.finditer(one) for n in numbers_in(found[1])} for one in sentences]
    shared = set.intersection(*filter(None, numbers)) if any(numbers) else set()
    return [_marked(sentence, work, shared) for sentence in sentences]


def _marked(sentence: str, work: Reference, numbers: set[int]) -> str:
    fitting: dict[Span, bool] = {
        found.span(): bool(numbers & set(numbers_in(found[1]))) for found in BRACKETED.finditer(sentence)
    }
    by_name = []
    for named in named_in(sentence):
        start = _start_of(named, work)
        if start is not None:
            by_name.append((start, named.end))
            fitting[start, named.end] = True
        elif named.is_sure:
            fitting[named.start, named.end] = not work.author and _has_year(named, work)
    whole = groups(sentence, fitting)
    meant = {whole[span] for span in by_name[:1] or filter(fitting.get, fitting)}
    if not meant and not work.author:
        meant = set(whole.values())
    return window(sentence, *meant.pop()) if len(meant) == 1 else sentence


def _start_of(named: Named, work: Reference) -> int | None:
    """Where the work's first author is named, with its year."""
    family = folded_words(work.author)
    starts = (start for start, word in named.words if set(folded_words(word)) & set(family))
    return next(starts, None) if _has_year(named, work) else None


def _has_year(named: Named, work: Reference) -> bool:
    """A preprint and its paper are often a year apart."""
    return not work.year or any(abs(int(year[:4]) - work.year) <= 1 for year in named.years)
