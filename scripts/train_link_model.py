"""Train the link model that ships with Interfield.

    python scripts/train_link_model.py scicite.jsonl.gz 3c.jsonl.gz --unseen acl-arc.jsonl.gz

docs/link-models.md says where the links come from, and how their labels become three categories.
"""

import argparse

from interfield.evaluation.links import scores
from interfield.io.files import File
from interfield.loaders.link_records import read_links
from interfield.workspace.jobs.link_models import DEFAULT_MODEL, label_links, train_links


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the link model that ships with Interfield.")
    parser.add_argument("files", nargs="+", help="labelled links to learn from")
    parser.add_argument("--unseen", help="labelled links to score the model on")
    arguments = parser.parse_args()
    print(train_links(*arguments.files, out=DEFAULT_MODEL))
    print(f"{DEFAULT_MODEL}: {DEFAULT_MODEL.stat().st_size / 1e6:.1f} MB")
    if arguments.unseen:
        truths = [link.category for link in read_links(File(arguments.unseen))]
        print(scores("default", truths, [label.category for label in label_links(arguments.unseen)]))


if __name__ == "__main__":
    main()
