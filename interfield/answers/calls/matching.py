"""Who should hear of each call.

Someone should if their best papers are near the call's title, and a near paper of theirs shows one of its
needs. Most calls fit nobody, and the first test says so before any need is read or searched for.
"""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from interfield.answers.calls.digests import digests
from interfield.answers.calls.needs import CallReading, read_call
from interfield.answers.filters import Remarks, allowed
from interfield.corpus.arrays import Floats, Mask, cells, largest, rounded
from interfield.corpus.directory import Directory
from interfield.errors import InterfieldError, preceded
from interfield.schema.calls import Call, CallMatch, CallNeed, CallQuery, CallRound, Digest, Recipient
from interfield.search import settings
from interfield.search.engine import Search
from interfield.search.evidence import Proof
from interfield.search.showing import showing
from interfield.text.folding import short_digest, title_key
from interfield.text.listing import listing

_ASIDE = re.compile(r"\([^()]*\)")
"""In a title it names the kind of grant, or the programme."""


class CallMatcher:
    def __init__(self, directory: Directory, search: Search, told: Mapping[str, Collection[str]]) -> None:
        """``told`` has the keys of the calls that each person was told of, under any id of theirs."""
        self.corpus, self.directory, self.search = directory.corpus, directory, search
        self._told = {
            (one, key) for id, keys in told.items() for one in directory.with_id(id) for key in keys
        }

    def round(self, calls: Sequence[Call], query: CallQuery) -> CallRound:
        remarks = Remarks()
        on_offer = allowed(self.directory, query, remarks)
        closed = [call for call in calls if _is_closed(call)]
        matches: list[CallMatch] = []
        for call in (call for call in calls if query.all or not _is_closed(call)):
            try:
                matches += filter(None, [self._match(call, on_offer, query)])
            except InterfieldError as error:
                remarks.notices.append(preceded(f"{call.id} was not matched.", error))
        if documents := [f"{call.id} ({call.deadline})" for call in closed if not (call.title or query.all)]:
            remarks.notices.append(f"By the deadline in their text, these have closed: {listing(documents)}.")
        letters, notices = digests(matches, query.again), [*remarks.notices, *self.search.meaning.notices]
        fitting = sum(bool(match.people) and not match.closed for match in matches)
        if fitting and not letters:
            notices.append("Everyone who fits was told before, so there is no digest.")
        summary = (
            f"Calls read: {len(calls):,}. Closed: {len(closed):,}. Open and fitting someone: {fitting:,}."
        )
        return CallRound(matches, letters, summary, notices, _receipt(letters))

    def _match(self, call: Call, on_offer: Mask, query: CallQuery) -> CallMatch | None:
        """Return None if the call fits nobody, unless all calls are asked for."""
        title, subject, reading = call.title, call.title, None
        if not title:  # A document's first line may be no title, or say nothing of its subject.
            reading = read_call(call.text, self.search.meaning.encoder)
            leading = ", ".join(need.text for need in reading.needs[:3])
            title = reading.scope.title or leading or call.id
            subject = title if any(need.in_title for need in reading.needs) else leading
        nearness = self._nearness(_ASIDE.sub("", subject))
        fits = self._fits(nearness) * on_offer
        if not (query.all or fits.any()):
            return None
        reading = reading or read_call(call.text, self.search.meaning.encoder, title)
        deadline = call.deadline.isoformat() if call.deadline else None
        people = self._people(reading, nearness, fits, _key(title, deadline), query.top) if fits.any() else []
        needs = [CallNeed(need.text, need.sentence) for need in reading.needs]
        match = CallMatch(
            call.id, title, deadline, _is_closed(call), call.link, needs, people, reading.notices
        )
        return match if people or query.all else None

    def _nearness(self, title: str) -> Floats:
        """Return how near each paper is to a title, where 1 is enough. With no vector, it goes by words."""
        search = self.search
        vector, words = search.vector_of(title), search.tfidf.vector(search.tfidf.read(title)[0])
        nearness = search.tfidf.similarity(words) / settings.CALL_FITS_BY_WORDS
        if vector is not None:
            space = search.meaning.space
            nearness = np.where(space.unread, nearness, space.closeness(vector) / settings.CALL_FITS)
        return nearness * ~(self.corpus.repeats | self.corpus.retracted)

    def _fits(self, nearness: Floats) -> Floats:
        """Return the mean nearness of each person's three nearest papers, or 0 if that is below 1.

        The second and the third count as a share of the first at least, so one very near paper is enough.
        """
        fits = np.zeros(len(self.corpus.author_ids))
        if len(people := np.flatnonzero(self.corpus.writers(nearness >= 1))):
            owners, papers, _ = cells(self.corpus.portfolios, people)
            order = np.lexsort((-nearness[papers], owners))
            places = np.arange(len(order)) - np.searchsorted(owners, owners)
            best, kept = np.zeros((len(people), 3)), places < 3
            best[owners[kept], places[kept]] = nearness[papers[order[kept]]]
            fits[people] = np.maximum(best, settings.CALL_ONE_PAPER * best[:, :1]).mean(axis=1)
        return rounded(fits) * (fits >= 1)

    def _people(
        self, reading: CallReading, nearness: Floats, fits: Floats, key: str, top: int
    ) -> list[Recipient]:
        """Someone must show a main need, or else two others. The main ones are in the title, if any is."""
        proofs, shares, gains = [], np.zeros(len(fits)), np.zeros(len(fits))
        nearest_first, bears = np.maximum(nearness, 0.1) ** 3, nearness >= settings.CALL_BEARS
        main = [need for need in reading.needs if need.in_title] or reading.needs[:1]
        for need in reading.needs:
            shown = showing(self.search, need.text, self.search.everything)
            sure = shown.relevance * (shown.relevance >= settings.CALL_SURE) * (nearness >= 1)
            shown = replace(shown, papers=np.maximum(shown.papers, sure))
            proofs.append(Proof(self.search, shown.weighted(nearest_first)))
            papers = self.corpus.credits[np.flatnonzero(shown.papers * bears)].sum(axis=0)
            weight = 1 if need in main else 0.5
            shares += weight * (papers > 0)
            gains += weight**2 * (1 - 0.5**papers)
        scores = rounded((fits + settings.CALL_NEED * gains) * (fits > 0) * (shares >= 1))
        return [
            Recipient(
                **vars(self.directory.profile(person)),
                fit=round(float(scores[person]), 3),
                evidence=[proof.evidence(person) for proof in proofs],
                told=(person, key) in self._told,
            )
            for person in largest(scores, top).tolist()
        ]


def _is_closed(call: Call) -> bool:
    return call.deadline is not None and call.deadline < date.today()


def _key(title: str, deadline: str | None) -> str:
    """A call is the same in next month's sheet whatever its row, and is new again with a new deadline."""
    return short_digest(title_key(title), deadline, length=10)


def _receipt(letters: list[Digest]) -> str:
    return json.dumps({one.to.id: [_key(call.title, call.deadline) for call in one.calls] for one in letters})
