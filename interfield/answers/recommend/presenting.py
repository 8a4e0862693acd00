"""From the scores of all authors to an answer: the people, their reasons and subjects, and the topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from interfield.answers.citations import Labels
from interfield.answers.recommend.fields import field_readings, reading_notices
from interfield.answers.recommend.glossary import terms_for
from interfield.answers.recommend.labels import TopicLabels
from interfield.answers.recommend.query import ResolvedQuery
from interfield.answers.recommend.reasons import REAL_INTEREST, Reasons
from interfield.answers.recommend.shortfall import complementary, what_is_missing, why_short
from interfield.answers.recommend.shortlist import groups, likeness_to
from interfield.answers.together.question import Question
from interfield.answers.together.subjects import Subjects
from interfield.corpus.arrays import Floats, Indices, largest, rounded, row, up_to_one
from interfield.corpus.contact import hardly_met
from interfield.corpus.tfidf import cosines
from interfield.models.model import Model
from interfield.models.ranker.context import Context
from interfield.schema.answers import Answer, Collaborator, Topic
from interfield.text.listing import listing

_TOPICS_SHOWN = 5
_COAUTHORS_SHOWN = 10
_FIELDS_SHOWN = 2


@dataclass(frozen=True)
class Presenter:
    context: Context
    model: Model
    query: ResolvedQuery
    labels: Labels | None
    topic_labels: TopicLabels

    def answer(self, scores: Floats, notices: Sequence[str]) -> Answer:
        context, query = self.context, self.query
        if query.asked.more_like_kept:
            scores = (up_to_one(scores) + 0.01) ** 0.25 * likeness_to(query.search, query.kept)
        scores = rounded(scores)
        apart = query.coauthors & (not query.asked.include_coauthors)
        chosen = largest(scores * (query.eligible & ~apart), query.asked.top)
        known = largest(scores * (query.eligible & apart), _COAUTHORS_SHOWN)
        first = [*chosen, *known][:1]
        unmet = [need.shown.need for need in query.needs if not need.met[first].any()]
        pair = complementary(query, scores * query.eligible) if unmet else chosen[:0]
        by_field = field_readings(context, query)
        reasons = None
        if query.asked.reasons:
            named = np.concatenate([chosen, known, query.kept, pair])
            reasons = Reasons(context, self.model, query, named, self.labels, self.topic_labels)
        return Answer(
            asker=None if query.author is None else context.directory.profile(query.author),
            method=query.asked.method,
            collaborators=self._people(chosen, scores, reasons),
            topics=self._topics(chosen),
            coauthors=self._people(known, scores, reasons, subjects=False),
            unknown_words=query.remarks.unknown_words,
            unmatched=query.remarks.unmatched,
            notices=[
                *what_is_missing(context.corpus, query, unmet, first, pair),
                *reading_notices(by_field),
                *notices,
                *query.remarks.notices,
                *self._unmet(chosen),
                *why_short(query, len(chosen), apart),
            ],
            match="strong" if first and not unmet else "weak",
            terms=terms_for(query.search, [hits for need in query.needs for hits in need.shown.searches]),
            kept=self._people(query.kept, scores, reasons),
            left_out=query.remarks.left_out,
            reading=query.request.reading,
            unmet=unmet,
            pair=self._people(pair, scores, reasons),
            field_readings=by_field,
        )

    def _unmet(self, chosen: Indices) -> list[str]:
        """Say which of the named people's fields have not met the asker's."""
        corpus, asker = self.context.corpus, self.query.author
        if asker is None or not len(ours := row(corpus.homes, asker)):
            return []
        joint, names = self.context.unmet[ours], corpus.domain_names
        apart = joint.min(axis=0) >= 0
        homes = (row(corpus.homes, person) for person in chosen.tolist())
        fields = list(dict.fromkeys(int(own[0]) for own in homes if len(own) and apart[own].all()))
        said = [hardly_met(names[ours[0]], names[at], int(joint[0, at])) for at in fields[:_FIELDS_SHOWN]]
        if more := [names[at] for at in fields[_FIELDS_SHOWN:]]:
            said.append(f"As little joins it to {listing(more, '; ')}.")
        said.append("So no reason says which of their topics go together.")
        return [" ".join(said)] if fields else []

    def _people(
        self, authors: Indices, scores: Floats, reasons: Reasons | None, *, subjects: bool = True
    ) -> list[Collaborator]:
        if not len(authors):
            return []
        context, corpus, query = self.context, self.context.corpus, self.query
        return [
            Collaborator(
                **vars(context.directory.profile(author)),
                score=_short(scores[author]),
                text_only=not self._joined(author, reasons),
                reasons=reasons.for_naming(author) if reasons else [],
                part=self._part(author),
                evidence=[need.evidence(author) for need in query.needs],
                outside_filters=bool(query.outside_filters[author]),
                group=corpus.author_ids[head],
                colleague=bool(query.colleagues[author]),
                together=self._subjects.with_partner(author)
                if subjects and reasons and self._subjects
                else [],
            )
            for author, head in zip(authors.tolist(), groups(corpus, authors).tolist(), strict=True)
        ]

    def _part(self, author: int) -> str:
        met = [need.shown.need for need in self.query.needs if need.met[author]]
        return ", ".join(met) * (len(met) < len(self.query.needs))

    @cached_property
    def _subjects(self) -> Subjects | None:
        query = self.query
        if query.author is None:
            return None
        question = Question(query.request.reading, query.needs)
        return Subjects(self.context, query.search, query.author, question)

    def _joined(self, author: int, reasons: Reasons | None) -> bool:
        """Whether co-authors connect the asker to an author. It reuses the reasons' search, if any."""
        if reasons and reasons.introductions:
            return reasons.introductions.steps_to(author) is not None
        return self.query.author is not None and self.context.corpus.joined(self.query.author, author)

    def _topics(self, chosen: Indices) -> list[Topic]:
        """The named people's topics that meet the asker's, or else the question. The first people count most.

        Those of the asker's own field are left out, unless people were looked for there.
        """
        context, model, query = self.context, self.model, self.query
        corpus, interests = context.corpus, model.topics.interests[chosen].toarray()
        interests *= interests >= REAL_INTEREST
        near = cosines(context.topic_vectors, query.subject) ** 2
        if query.author is not None:
            own = np.isin(model.topics.domains, row(corpus.homes, query.author))
            at_home = corpus.homes[chosen][:, row(corpus.homes, query.author)].sum(axis=1) > 0
            interests *= ~own | (at_home[:, None] & self._looks_at_home(query.author))
            if query.problem is None:
                near = up_to_one(near) + context.meeting(query.author) + 0.01
        places = 1 / np.log2(np.arange(len(chosen)) + 2)
        likely = largest(rounded(places @ interests * near), 2 * _TOPICS_SHOWN)
        interests *= np.isin(np.arange(len(near)), likely)
        for at, topic in zip(*interests.nonzero(), strict=True):
            interests[at, topic] *= bool(self.topic_labels.written_by(topic, [chosen[at]]))
        scores = rounded(places @ interests * near)
        names = [*corpus.domain_names, ""]
        return [
            Topic(
                id=model.topic_ids[topic],
                label=model.topic_labels[topic],
                domain=names[model.topics.domains[topic]],
                score=_short(scores[topic] / scores.sum()),
                people=[corpus.author_ids[author] for author in chosen[interests[:, topic] > 0]],
            )
            for topic in largest(scores, _TOPICS_SHOWN)
        ]

    def _looks_at_home(self, asker: int) -> bool:
        if target := self.query.asked.target:
            return row(self.context.corpus.homes, asker).tolist() == [self.context.directory.domain(target)]
        return not self.query.remarks.left_out


def _short(score: float) -> float:
    return float(f"{score:.6g}")
