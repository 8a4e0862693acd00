"""Take the manual's screenshots from a running ``interfield demo --serve``. It needs Chromium on the path.

python scripts/take_screenshots.py http://127.0.0.1:8000
"""

import shutil
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode

import typer
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from interfield.loaders.sample import ASKER, PLAIN_NEED, PROBLEM

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def main(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=address, viewport={"width": 1180, "height": 1040})

        page.goto("/results?" + urlencode({"author": ASKER, "text": PLAIN_NEED}))
        _save(page, "results")

        needs = ["atrial fibrillation", "solar cells", "medieval history"]
        page.goto("/team?" + urlencode({"need": needs}, doseq=True))
        _save(page, "team")

        page.goto("/reviewers")
        page.get_by_label("The proposal").fill(PROBLEM)
        page.get_by_label("Other applicants").fill(ASKER)
        page.get_by_label("Reviewers for each").fill("2")
        page.get_by_role("button", name="Find reviewers").click()
        _save(page, "reviewers")

        page.goto("/map")
        _save(page, "map")

        page.goto("/paper?id=p899")
        _save(page, "paper")


def _save(page: Page, name: str) -> None:
    """Save what the window shows. A palette keeps the file small."""
    page.wait_for_load_state("networkidle")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    typer.run(main)
