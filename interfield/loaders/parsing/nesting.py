"""How deeply brackets nest, told without parsing."""

from itertools import accumulate

from interfield import limits

TOO_DEEP = f"brackets are nested more than {limits.DEEPEST_NESTING} deep"

_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_OTHERS = bytes(set(range(256)) - set(b'"[]{}'))


class JsonDepth:
    """It follows a JSON text through pieces that do not end inside an escape."""

    def __init__(self) -> None:
        self._depth, self._in_string = 0, False

    def allows(self, piece: bytes) -> bool:
        marks = piece.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _OTHERS)
        parts = marks.replace(b'""', b"").split(b'"')
        brackets = b"".join(parts[self._in_string :: 2])
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=self._depth))
        self._depth, self._in_string = depths[-1], self._in_string ^ (len(parts) % 2 == 0)
        return max(depths) <= limits.DEEPEST_NESTING
