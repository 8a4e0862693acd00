"""Made-up links whose wording gives their category, and whose company gives their grade."""

import random

from interfield.schema.records import Link, Page

WORDINGS = {
    "other": ["Many have studied {} {}.", "Interest in {} has grown {}."],
    "drill_down": ["We use the {} of {}.", "We follow the {} in {}."],
    "similar": ["Our {} results agree with {}.", "Our {} scores are similar to {}."],
}
SUBJECTS = [
    ["protein", "enzyme", "cell", "gene", "membrane", "tissue"],
    ["graph", "vertex", "edge", "matching", "clique", "tree"],
    ["galaxy", "star", "orbit", "planet", "comet", "nebula"],
]


def planted_links(count, seed=0, graded=True):
    chance, links = random.Random(seed), []
    for number in range(count):
        category, strong = list(WORDINGS)[number % 3], chance.random() < 0.5
        subject = chance.choice(SUBJECTS)
        source, target = (Page(f"{end}{number // 6}", " ".join(chance.sample(subject, 3))) for end in "st")
        marks = "[[link]]" if strong else "[[link]], [4], [5, 6]"
        context = chance.choice(WORDINGS[category]).format(chance.choice(subject), marks)
        grade = ("strong" if strong else "weak") if graded else ""
        links.append(Link(f"c{number}", source, target, context, "", category, grade))
    return links
