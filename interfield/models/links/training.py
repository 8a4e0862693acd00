"""From labelled links to a model."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from interfield.errors import InterfieldError
from interfield.models.links.baselines import Svm
from interfield.models.links.cues import cues, is_shape, prior_variance
from interfield.models.links.ensemble import assign_folds, train_ensemble
from interfield.models.links.gradient_ascent import LearningSettings
from interfield.models.links.inputs import Examples, Vocabulary
from interfield.models.links.model import INFLUENCE, FeatureMaker, Grades, LinkModel, has_context
from interfield.models.links.page_topics import PageTopics, text_of
from interfield.models.links.prbm import Prbm
from interfield.progress import Progress, silent
from interfield.schema.links import DEFAULT_METHOD, LinkMethod
from interfield.schema.records import Link

FEWEST = 5
"""The fewest training links that each category needs."""
LEARNING = {
    LinkMethod.GPRBM: LearningSettings(discriminative=0, generative=1),
    LinkMethod.DPRBM: LearningSettings(generative=0),
    LinkMethod.HPRBM: LearningSettings(),
}
_MOST_CUES = 12_000


def labelled(links: Sequence[Link]) -> list[Link]:
    return [link for link in links if link.category and has_context(link)]


def train(
    links: Sequence[Link],
    method: LinkMethod = DEFAULT_METHOD,
    seed: int = 0,
    progress: Progress = silent,
    features: Callable[[Link], list[str]] = cues,
    sets: Mapping[Link, int] | None = None,
) -> LinkModel:
    """Train a link model: its first layer on the pages of all links, and its second on the labelled ones.

    ``sets`` says which labelled data set each link is from, so that the model generalises across fields.
    """
    texts = sorted({text_of(page) for link in links for page in (link.source, link.target)} - {""})
    links = sorted(labelled(links), key=lambda link: (link.id, link.context, link.category))
    categories = check_categories(links)
    pages = PageTopics.fit(texts, seed, progress, most_topics=16, most_words=2000)
    found = {link: features(link) for link in links}
    reader = FeatureMaker(Vocabulary.fit(found.values(), least=2, most=_MOST_CUES), pages)
    if not reader.cues.terms:
        raise InterfieldError("No two contexts share a word. Give each link the sentence that it stands in.")

    classes = np.array([categories.index(link.category) for link in links])
    has_grades = len({link.grade for link in links} - {""}) > 1
    origins = np.array([sets[link] if sets else 0 for link in links])
    _, kinds, alike = np.unique([origins, classes], axis=1, return_inverse=True, return_counts=True)
    examples = Examples(
        reader.inputs(links, found.__getitem__),
        classes,
        np.array([INFLUENCE.get(link.grade, np.nan) if has_grades else np.nan for link in links]),
        (np.bincount(origins)[origins] / len(categories) / alike[kinds]).astype(np.float32),
        np.array([prior_variance(cue) for cue in reader.cues.terms], np.float32),
        np.array([is_shape(cue) for cue in reader.cues.terms]),
        origins if sets else None,
    )
    members: list[Prbm | Svm] = []
    temperature = 1.0
    if method in LEARNING:
        folds = assign_folds([link.source.id for link in links], classes, seed)
        machines, temperature = train_ensemble(
            examples, folds, pages.machine, LEARNING[method], seed, progress
        )
        members += machines
    else:
        members.append(Svm.fit(examples, pages.pages(texts), pages.machine, method, seed))
    # Rounded as its file will be, so that it answers the same before and after saving.
    model = LinkModel.from_arrays(
        LinkModel(method, categories, Grades({}), reader, members, temperature).arrays()
    )
    if not has_grades:
        return model
    _, influences = model.predict(examples.inputs)
    return replace(model, grades=Grades.fit(influences, [link.grade for link in links]))


def check_categories(links: Sequence[Link]) -> list[str]:
    """Return the categories, the commonest first. Raise if there are too few, or one is too rare."""
    counts = Counter(link.category for link in links)
    needed = f"At least 2 categories are needed, with {FEWEST} links of each."
    if not counts:
        raise InterfieldError(f'No link has both a "category" and a "context". {needed}')
    if len(counts) == 1:
        raise InterfieldError(f'Every link has the category "{links[0].category}". {needed}')
    if rare := [f'"{name}" has {count}' for name, count in sorted(counts.items()) if count < FEWEST]:
        listed = ", ".join(rare[:5]) + (f" and {len(rare) - 5} more have too few" if rare[5:] else "")
        raise InterfieldError(
            f"Each category needs at least {FEWEST} links, but {listed}. Label more, or merge categories."
        )
    return sorted(counts, key=lambda name: (-counts[name], name))
