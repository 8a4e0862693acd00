"""The memory of ``load`` as the papers' abstracts get longer, alone and with two local Dask workers.

python -m benchmarks.cluster 210 2100 --papers 5000
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from distributed import LocalCluster

from benchmarks.generate_exports import write
from benchmarks.workspaces import sandbox


def main(abstract_words: list[int], papers: int = 13_000) -> None:
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        ways = {"alone": [], "with workers": ["--scheduler", cluster.scheduler_address]}
        for words in abstract_words:
            with TemporaryDirectory() as folder:
                write(Path(folder), papers, abstract_words=words)
                size = sum(file.stat().st_size for file in Path(folder).iterdir())
                for way, options in ways.items():
                    with sandbox() as box:
                        cost = box.measure("load", folder, *options)
                    print(f"{size / 1e6:,.0f} MB of exports, {way}: {cost.beside(None)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
