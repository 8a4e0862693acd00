"""Table I of the PRBM paper, by cross-validation that keeps each source page on one side."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from interfield.corpus.arrays import Floats
from interfield.corpus.word_counts import content_of, count_words
from interfield.errors import InterfieldError
from interfield.evaluation.metrics import percent
from interfield.models.links.baselines import cosines
from interfield.models.links.model import Grades
from interfield.models.links.page_topics import PageTopics, divergences, text_of
from interfield.models.links.training import FEWEST, check_categories, labelled, train
from interfield.progress import Progress, silent
from interfield.schema.links import ClassScores, LinkEvaluation, LinkMethod, LinkScores
from interfield.schema.records import Link

FOLDS = 5


def cross_validate(
    links: Sequence[Link], methods: Sequence[LinkMethod], seed: int = 0, progress: Progress = silent
) -> LinkEvaluation:
    check_categories(labelled(links))
    splits = list(split(links))
    categories: dict[str, list[str | None]] = defaultdict(list)
    grades: dict[str, list[str | None]] = defaultdict(list)
    graded = len({link.grade for link in labelled(links)} - {""}) > 1
    for fold, (seen, hidden) in enumerate(splits):
        for done, method in enumerate(methods, fold * len(methods) + 1):
            labels = train(seen, method, seed).label(hidden)
            categories[method] += [label.category for label in labels]
            grades[method] += [label.grade for label in labels]
            progress("Cross-validating", done, len(splits) * len(methods), f"fold {fold + 1}")
        for name, values in _similarities([*seen, *hidden], seed) if graded else ():
            fitted = Grades.fit(values[: len(seen)], [link.grade for link in seen])
            grades[name] += [
                fitted.of(v) if fitted.means and not np.isnan(v) else None for v in values[len(seen) :]
            ]
    asked = [link for _, hidden in splits for link in hidden]
    return LinkEvaluation(
        len(asked),
        len(splits),
        [scores(name, [link.category for link in asked], said) for name, said in categories.items()],
        [scores(name, [link.grade for link in asked], said) for name, said in grades.items() if graded],
    )


def split(links: Sequence[Link]) -> Iterator[tuple[list[Link], list[Link]]]:
    """Yield the training links and the hidden links of each fold. A checksum of its source places a link."""
    sources = [link.source.id or link.source.title or link.id for link in links]
    if len(set(sources)) < FOLDS:
        raise InterfieldError(
            f"Folds are split by source page, so at least {FOLDS} are needed, and these links come from"
            f" {len(set(sources))}. Label links from more pages."
        )
    folds = [zlib.crc32(source.encode()) % FOLDS for source in sources]
    names = sorted({link.category for link in labelled(links)})
    for fold in range(FOLDS):
        seen = [link for link, own in zip(links, folds, strict=True) if own != fold]
        left = Counter(link.category for link in labelled(seen))
        if rare := next((name for name in names if left[name] < FEWEST), None):
            raise InterfieldError(
                f'With a fold of source pages hidden, "{rare}" has {left[rare]} links left, and {FEWEST} are'
                " needed. Label more of them on other pages, or merge categories."
            )
        if hidden := labelled([link for link, own in zip(links, folds, strict=True) if own == fold]):
            yield seen, hidden


def scores(method: str, truths: Sequence[str], guesses: Sequence[str | None]) -> LinkScores:
    """Return macro-F1, accuracy and each class's scores, over the links that have a true label."""
    pairs = [(truth, guess) for truth, guess in zip(truths, guesses, strict=True) if truth]
    true, said = Counter(truth for truth, _ in pairs), Counter(guess for _, guess in pairs)
    right = Counter(truth for truth, guess in pairs if truth == guess)
    f1 = {name: 2 * right[name] / (true[name] + said[name]) for name in sorted(true)}
    rates = {name: (right[name] / max(said[name], 1), right[name] / true[name], f1[name]) for name in f1}
    classes = {name: ClassScores(*map(percent, rates[name])) for name in rates}
    return LinkScores(str(method), percent(fmean(f1.values())), percent(right.total() / len(pairs)), classes)


def _similarities(links: Sequence[Link], seed: int) -> Iterator[tuple[str, Floats]]:
    """The two measures of influence that need no label, only the pages."""
    ends = [text_of(page) for link in links for page in (link.source, link.target)]
    texts = sorted(set(ends))
    places = {text: place for place, text in enumerate(texts)}
    sources, targets = np.array([places[text] for text in ends]).reshape(-1, 2).T
    topics = PageTopics.fit(texts, seed).of(texts)
    yield "divergence", divergences(topics[sources], topics[targets])
    counts = count_words(content_of(texts)).counts
    yield "cosine", cosines(counts[sources], counts[targets], np.log(len(texts) / counts.sign().sum(axis=0)))
