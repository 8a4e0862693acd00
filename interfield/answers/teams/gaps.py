"""The needs that a team leaves uncovered: who comes near to each, and who could fill it from outside."""

from dataclasses import dataclass

import numpy as np

from interfield.answers.teams.experts import evidence, expert
from interfield.answers.teams.needs import Need
from interfield.corpus.arrays import Mask, largest
from interfield.corpus.directory import Directory
from interfield.schema.teams import Expert, Outside, Partly

_PARTNERS = 3


@dataclass(frozen=True)
class Gaps:
    directory: Directory
    on_offer: Mask
    outsiders: Mask

    def partly(self, needs: list[Need], members: list[int]) -> list[Partly]:
        """A member who comes near is named. Anyone else is only if nobody on offer covers the need."""
        corpus, found = self.directory.corpus, []
        is_member = np.isin(np.arange(len(self.on_offer)), members)
        for need in needs:
            open_to = is_member if (need.covering & self.on_offer).any() else self.on_offer
            nearness = need.nearness() * open_to
            for person in largest(nearness * (1 + is_member), 1).tolist():
                shown = [need] if need.papers[person] else [p for p in need.parts if p.shares[person]]
                name, has = corpus.author_names[person], [evidence(corpus, one, person) for one in shown]
                missing, member = need.lacks(corpus, person), bool(is_member[person])
                found.append(Partly(need.text, corpus.author_ids[person], name, member, missing, has))
        return found

    def outside(self, needs: list[Need]) -> list[Outside]:
        best = ((need, largest(need.strengths * self.outsiders, _PARTNERS).tolist()) for need in needs)
        return [
            Outside(need.text, [Expert(**expert(self.directory, [need], person)) for person in people])
            for need, people in best
            if people
        ]
