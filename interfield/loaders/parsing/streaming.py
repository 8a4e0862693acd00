"""A file's text in pieces, for parsers that take a dump of any size, even one on a single line."""

from collections.abc import Iterator

from interfield import limits
from interfield.io.files import File, Gauge

_SIZE = 1 << 20


def chunks(file: File, before: str, gauge: Gauge) -> Iterator[str]:
    """Pieces that break only before the given character, so that no token without it is cut in two."""
    held: list[str] = []
    line = start = 1
    with file.open_text() as stream:
        while piece := stream.read(_SIZE):
            if gauge.characters > limits.LONGEST_RECORD:
                raise file.overlong(f"near line {start}")
            start = start if gauge.characters else line
            gauge.characters += len(piece)
            line += piece.count("\n")
            ready, mark, rest = piece.rpartition(before)
            if mark:
                if text := "".join([*held, ready]):
                    yield text
                held = []
            held.append(mark + rest)
    if held:
        yield "".join(held)
