"""Made-up citing sentences, so that the demo has citations to label."""

from dataclasses import replace
from itertools import cycle

from interfield.schema.records import Mention, Paper, Reference

_SENTENCES = [
    ("Introduction", "Interest in {} has grown in recent years [[link]]."),
    ("Methods", "We used the procedure for {} described in [[link]], with minor changes."),
    ("Introduction", "Several groups have studied {} [[link]], but questions remain."),
    ("Discussion", "Our results are consistent with the findings of [[link]] on {}."),
    ("Methods", "Following [[link]], we measured {} in each sample."),
]


def with_sentences(papers: list[Paper]) -> list[Paper]:
    subjects, forms = {paper.id: paper.keywords[0] for paper in papers}, cycle(_SENTENCES)

    def cited(id: str) -> Reference:
        section, sentence = next(forms)
        return Reference(id, mentions=(Mention(sentence.format(subjects[id]), section),))

    return [replace(paper, works_cited=tuple(map(cited, paper.references))) for paper in papers]
