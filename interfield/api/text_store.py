"""Keeps the texts that users paste into the pages, so that an address need hold only a text's key.

They are files, so that a page survives a restart and works whichever of a server's processes answers.
"""

import hashlib
import json
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from interfield.io.saving import whole_file, writing_to

Fields = dict[str, list[str]]
"""The values of a form or an address, by name."""

KEPT_DAYS = 30
"""A text is deleted when no page has used it for this long."""

MOST_BYTES = 200 << 20
MOST_TEXTS = 5_000
"""Beyond either bound, the texts that have gone unused for longest are deleted."""

_KEY = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class TextStore:
    folder: Path
    secret: bytes = field(repr=False)
    """Goes into each key, so that nobody who sees a key can check a guess at its text."""

    def put(self, fields: Fields) -> str:
        """Store the fields where only this account can read them, and return their key."""
        content = json.dumps(fields, sort_keys=True).encode()
        key = hashlib.blake2b(content, key=self.secret, digest_size=16).hexdigest()
        with writing_to(self.folder):
            try:
                os.utime(self.folder / key)
            except FileNotFoundError:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                with whole_file(self.folder / key, private=True) as stream:
                    stream.write(content)
        return key

    def get(self, key: str) -> Fields | None:
        """Return the fields of a key, or None if they are not here. This counts as a use."""
        if _KEY.fullmatch(key):
            with suppress(FileNotFoundError):
                os.utime(self.folder / key)
                return json.loads((self.folder / key).read_bytes())
        return None

    def prune(self) -> None:
        """Delete the texts that are too old or too many."""
        found = []
        for file in self.folder.glob("*"):
            with suppress(FileNotFoundError):  # Another request may be pruning too.
                found.append(((stat := file.stat()).st_mtime, stat.st_size, file))
        oldest, total = time.time() - KEPT_DAYS * 86_400, 0
        for count, (used, size, file) in enumerate(sorted(found, reverse=True), 1):
            total += size
            if used < oldest or total > MOST_BYTES or count > MOST_TEXTS:
                file.unlink(missing_ok=True)
