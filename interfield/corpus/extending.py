"""Adding documents that nobody wrote, and people who wrote nothing, to a corpus without building it anew."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from interfield.corpus.arrays import Indices, numbered
from interfield.corpus.concordance import Concordance
from interfield.corpus.corpus import Corpus
from interfield.corpus.word_counts import Tokenised, Wording, count_words
from interfield.schema.records import Author, Bibliography, Paper

_AFTER_ALL_IDS = "\U0010ffff"


def with_documents(corpus: Corpus, titles: Sequence[str]) -> Corpus:
    """Return the corpus with these texts after its papers. They have no author, venue or domain."""
    documents = [Paper(title, (), f"{_AFTER_ALL_IDS}{at:09}") for at, title in enumerate(titles)]
    added, size = Corpus.of(Bibliography(documents, [])), len(corpus.paper_ids) + len(titles)
    texts = ("paper_ids", "titles", "abstracts", "keywords")
    values = ("years", "repeats", "retracted", "ends", "venues", "text_keys", "reference_counts")
    columns: dict[str, Any] = {name: [*getattr(corpus, name), *getattr(added, name)] for name in texts}
    columns |= {name: np.concatenate([getattr(corpus, name), getattr(added, name)]) for name in values}
    text = count_words(content := _joined(corpus.content, added.content))
    concordances = corpus.concordance, added.concordance
    return replace(
        corpus,
        **columns,
        teams=_padded(corpus.teams, size, len(corpus.author_ids)),
        domains=_padded(corpus.domains, size, len(corpus.domain_names)),
        citations=_padded(corpus.citations, size, size),
        content=content,
        stems=text.stems,
        spellings=text.spellings,
        words=text.counts,
        wording=text.wording,
        concordance=Concordance.over(
            _joined(*(Tokenised(one.words, one.text) for one in concordances)),
            np.concatenate([one.head_lengths for one in concordances]),
            np.concatenate([one.index_lengths for one in concordances]),
        ),
    )


def with_people(corpus: Corpus, people: Sequence[Author]) -> tuple[Corpus, Indices]:
    """Return the corpus with these people among its authors, and the new index of each earlier author.

    The roster, the posts and the statements are left for the caller to renumber.
    """
    added = Corpus.of(Bibliography([], list(people)))
    ids, places = numbered([*corpus.author_ids, *added.author_ids])
    order, earlier = np.argsort(places), places[: len(corpus.author_ids)]

    def merged(name: str) -> list[Any]:
        return list(map([*getattr(corpus, name), *getattr(added, name)].__getitem__, order.tolist()))

    def moved(authors: NDArray[Any]) -> NDArray[Any]:
        return np.append(earlier, -1)[authors].astype(authors.dtype)

    teams = corpus.teams.data, moved(corpus.teams.indices), corpus.teams.indptr
    grown = replace(
        corpus,
        author_ids=ids,
        author_names=merged("author_names"),
        name_keys=merged("name_keys"),
        emails=merged("emails"),
        email_years=np.array(merged("email_years"), np.int32),
        orcids=merged("orcids"),
        other_name_authors=moved(corpus.other_name_authors),
        alias_authors=moved(corpus.alias_authors),
        groups=np.union1d(moved(corpus.groups), places[len(earlier) :][added.groups]),
        teams=csr_array(teams, shape=(len(corpus.paper_ids), len(ids))),
        ends=moved(corpus.ends),
    )
    return grown, earlier


def _joined(first: Tokenised, second: Tokenised) -> Tokenised:
    words, places = numbered([*first.words, *second.words])
    tokens = np.concatenate([places[first.text.stems], places[len(first.words) :][second.text.stems]])
    starts = np.concatenate([first.text.starts, first.text.starts[-1] + second.text.starts[1:]])
    return Tokenised(words, Wording(tokens, starts))


def _padded(matrix: csr_array, height: int, width: int) -> csr_array:
    """Return the matrix with empty rows and columns added."""
    starts = np.pad(matrix.indptr, (0, height - matrix.shape[0]), mode="edge")
    return csr_array((matrix.data, matrix.indices, starts), shape=(height, width))
