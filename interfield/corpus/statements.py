"""A corpus with what people say of themselves: the one place at which that enters the answers.

Each stated interest becomes a document after the papers, so it is searched as a title is. It has no author in
``teams``, so nothing counts or cites it as a paper. Only ``credits`` ties it to its person.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Indices, incidence, places_of
from interfield.corpus.corpus import Corpus, Staff, Stated
from interfield.corpus.extending import with_documents, with_people
from interfield.corpus.posts import Posts
from interfield.schema.records import Author, Statement


def with_wishes(corpus: Corpus, statements: Sequence[Statement]) -> Corpus:
    """Return the corpus in which those who do not wish to be named are not ``recommendable``."""
    unnamed = places_of((one.id for one in statements if not one.named), corpus.author_ids)
    return (
        replace(corpus, stated=replace(corpus.stated, unnamed=np.array(unnamed, np.intp)))
        if unnamed
        else corpus
    )


def with_interests(corpus: Corpus, statements: Sequence[Statement]) -> Corpus:
    """Return the corpus with the stated interests, and with the people who state some and have no paper."""
    interests = [(one.id, text) for one in statements for text in one.interests]
    if not interests:
        return corpus
    rows = {one.id: one.row for one in statements if one.row and one.interests}
    people = [Author(id, row.name, orcid=row.orcid, email=row.email) for id, row in sorted(rows.items())]
    grown, earlier = with_people(with_documents(corpus, [text for _, text in interests]), people)
    place = {id: at for at, id in enumerate(grown.author_ids)}
    staff = sorted(
        [
            *zip(
                earlier[corpus.staff.authors].tolist(),
                corpus.staff.departments,
                corpus.staff.ranks,
                strict=True,
            ),
            *((place[id], row.department, row.rank) for id, row in rows.items()),
        ]
    )
    return replace(
        grown,
        staff=Staff(
            np.array([one[0] for one in staff], np.intp), [one[1] for one in staff], [one[2] for one in staff]
        ),
        posts=_posts(corpus, earlier, len(place)),
        stated=Stated(np.array([place[id] for id, _ in interests], np.intp), earlier[corpus.stated.unnamed]),
    )


def _posts(corpus: Corpus, earlier: Indices, authors: int) -> Posts:
    """Renumber the authors. Those who are added work where most of the roster does, if most share a place."""
    posts, is_added = corpus.posts, ~np.isin(np.arange(authors), earlier)
    moved = incidence(earlier[:, None].tolist(), authors).T.tocsr()
    home = corpus.roster_homes(share=0.5)[:1]
    countries = np.full(authors, "".join(posts.countries[at] for at in home), "U2")
    countries[earlier] = posts.author_countries
    authorships = posts.authorships.copy()
    authorships[:, 1] = earlier[authorships[:, 1]]
    at_home = incidence((home.tolist() * added for added in is_added.tolist()), len(posts.ids))
    return replace(
        posts,
        author_countries=countries,
        current=csr_array(moved @ posts.current + at_home).sorted_indices(),
        latest=csr_array(moved @ posts.latest).sorted_indices(),
        authorships=authorships,
    )
