"""All that ties two people: subjects, chains of co-authors, citations and venues."""

import numpy as np

from interfield.answers.citations import Labels, citation_reasons
from interfield.answers.filters import Remarks
from interfield.answers.introductions import Chain, Introductions, cite, introduced, title
from interfield.answers.recommend.request import Request
from interfield.answers.together.letters import Drafts
from interfield.answers.together.question import Question
from interfield.answers.together.subjects import Subjects
from interfield.corpus.arrays import largest, place_of, row
from interfield.models.ranker.context import Context
from interfield.schema.answers import Reason
from interfield.schema.queries import Pair, Query
from interfield.schema.together import SharedVenue, Together
from interfield.search.engine import Search
from interfield.search.evidence import Proof
from interfield.search.unwanted import leave_out

_CHAINS = 3
_CITATIONS = 3
_VENUES = 5


def together(
    context: Context, search: Search, pair: Pair, labels: Labels | None, notices: list[str]
) -> Together:
    directory, corpus = context.directory, context.corpus
    asker, partner = directory.author(pair.author), directory.nameable(pair.partner)
    question, chains = _question(context, search, pair, partner), _chains(context, asker, partner)
    subjects, letters = [], []
    if asker == partner:
        notices = [*notices, "These two are one person."]
    else:
        proposer = Subjects(context, search, asker, question)
        interest = question.stated_by(partner)
        if subjects := proposer.with_partner(partner):
            best, paper = subjects[0], place_of(subjects[0].theirs[0], corpus.paper_ids)
        elif interest is not None:
            best, paper = None, interest
            name = corpus.author_names[partner]
            notices = [
                *notices,
                f"No subject is proposed, but {name} states an interest in {title(corpus, interest)}.",
            ]
        else:
            best, paper = None, proposer.nearest_paper(partner)
            notices = [*notices, _why_no_subject(corpus.author_names[partner], question)]
        letters = Drafts(directory, question, best, paper).letters(asker, partner, chains)
    return Together(
        asker=directory.profile(asker),
        partner=directory.profile(partner),
        together=subjects,
        chains=[introduced(corpus, chain) for chain in chains],
        citations=_citations(context, asker, partner, labels),
        venues=_venues(context, asker, partner),
        letters=letters,
        notices=notices,
        reading=question.reading,
    )


def _question(context: Context, search: Search, pair: Pair, partner: int) -> Question:
    """Read the question as ``recommend`` does, and search for its needs in the partner's field."""
    corpus, text = context.corpus, pair.text or ""
    query = Query(
        author=pair.author, text=text, needs=pair.needs, without=pair.without, keywords=pair.keywords
    )
    request = Request(context.directory, search, query, Remarks())
    homes = corpus.homes[[partner]].toarray().ravel() > 0
    searched = corpus.members(homes, home=True) | ~homes.any()
    needs = request.needs_among(corpus.credits @ searched > 0)
    needs, _ = leave_out(request.search, request.reading.without, needs)
    return Question(request.reading, [Proof(request.search, need) for need in needs], text)


def _why_no_subject(partner: str, question: Question) -> str:
    said = f"No subject is proposed: the loaded papers do not show what {partner} could bring to"
    if question.proofs:
        return f"{said} this question."
    return f"{said} your work. If you have a problem in mind, ask again with it."


def _chains(context: Context, asker: int, partner: int) -> list[Chain]:
    """The strongest of the shortest chains, and then others that start with another co-author."""
    introductions, chains = Introductions(context.corpus, asker), list[Chain]()
    while asker != partner and len(chains) < _CHAINS:
        if not (chain := introductions.chain_to(partner, avoiding=[one.authors[1] for one in chains])):
            break
        chains.append(chain)
    return chains


def _citations(context: Context, asker: int, partner: int, labels: Labels | None) -> list[Reason]:
    """The best labelled citation each way, with its sentence, and then the newest others."""
    corpus = context.corpus
    reasons = citation_reasons(context, asker, np.array([partner]), labels).get(partner, [])
    for one, other, owners in ((asker, partner, ("Your", "their")), (partner, asker, ("Their", "your"))):
        sources, targets = (
            np.setdiff1d(row(corpus.works, a), row(corpus.works, b)) for a, b in ((one, other), (other, one))
        )
        citing, cited = corpus.citations[sources][:, targets].nonzero()
        for link in largest(corpus.years[sources[citing]] + 1.0, _CITATIONS):
            ends = sources[citing[link]], targets[cited[link]]
            if (papers := [corpus.paper_ids[end] for end in ends]) not in [
                reason.papers for reason in reasons
            ]:
                source, target = (
                    f"{owner} paper {cite(corpus, end)}" for owner, end in zip(owners, ends, strict=True)
                )
                text = f"{source} cites {target}."
                reasons.append(
                    Reason("citation", text, [corpus.author_ids[one], corpus.author_ids[other]], papers)
                )
    return reasons


def _venues(context: Context, asker: int, partner: int) -> list[SharedVenue]:
    corpus = context.corpus
    yours, theirs = (
        np.bincount(
            corpus.venues[papers[~corpus.retracted[papers]]] + 1, minlength=len(corpus.venue_names) + 1
        )[1:]
        for papers in (row(corpus.works, asker), row(corpus.works, partner))
    )
    shared = largest(1.0 * yours * theirs * (asker != partner), _VENUES)
    return [SharedVenue(corpus.venue_names[venue], int(yours[venue]), int(theirs[venue])) for venue in shared]
