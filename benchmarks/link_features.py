"""How much of hPRBM's gain over the paper's SVM comes from the features, and how much from the model.

python benchmarks/link_features.py acl-arc.jsonl.gz
"""

import sys

from interfield.evaluation.links import scores, split
from interfield.io.files import File
from interfield.loaders.link_records import read_links
from interfield.models.links.cues import cues
from interfield.models.links.training import train
from interfield.schema.links import LinkMethod
from interfield.schema.records import MARK, Link
from interfield.text.words import content_words


def context_words(link: Link) -> list[str]:
    """The paper's own features."""
    return content_words(link.context.replace(MARK, " "))


def main() -> None:
    splits = list(split(read_links(File(sys.argv[1]))))
    truths = [link.category for _, hidden in splits for link in hidden]
    for features in (context_words, cues):
        for method in (LinkMethod.SVM, LinkMethod.HPRBM):
            guesses = []
            for seen, hidden in splits:
                model = train(seen, method, features=features)
                chances, _ = model.predict(model.reader.inputs(hidden, features))
                guesses += [model.categories[best] for best in chances.argmax(axis=1)]
            print(f"{features.__name__}, {method}: {scores(method, truths, guesses).macro_f1}", flush=True)


if __name__ == "__main__":
    main()
