"""A file's text in pieces, and how deeply its brackets nest, for parsers that take a dump of any size."""

from collections.abc import Iterator
from itertools import accumulate

from interfield import limits
from interfield.io.files import File, Gauge

_SIZE = 1 << 20
TOO_DEEP = f"brackets are nested more than {limits.DEEPEST_NESTING} deep"

_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_OTHERS = bytes(set(range(256)) - set(b'"[]{}'))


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


class JsonDepth:
    """Tracks the nesting depth of JSON across pieces, none of which may end inside an escape."""

    def __init__(self) -> None:
        self._depth, self._in_string = 0, False

    def allows(self, piece: bytes) -> bool:
        marks = piece.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _OTHERS)
        parts = marks.replace(b'""', b"").split(b'"')
        brackets = b"".join(parts[self._in_string :: 2])
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=self._depth))
        self._depth, self._in_string = depths[-1], self._in_string ^ (len(parts) % 2 == 0)
        return max(depths) <= limits.DEEPEST_NESTING
