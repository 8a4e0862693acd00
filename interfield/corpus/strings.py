"""A list of strings over a memory-mapped file. A string is decoded only when it is asked for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Self, overload

import numpy as np
from numpy.typing import NDArray

_CODEC = ("utf-8", "surrogatepass")


class Strings(Sequence[str]):
    """String i is the UTF-8 in ``content`` from ``starts[i]`` up to ``starts[i + 1]``.

    >>> names = Strings.of(["Åsa", "", "Li"])
    >>> names[0], names[-1], names == ["Åsa", "", "Li"]
    ('Åsa', 'Li', True)
    """

    def __init__(self, content: NDArray[np.uint8], starts: NDArray[np.int64]) -> None:
        self.content, self.starts = content, starts
        # Memory views are indexed several times faster than NumPy arrays.
        self._content, self._starts, self._ends = content.data, starts[:-1].data, starts[1:].data

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        if isinstance(strings, cls):
            return strings
        listed = list(strings)
        content = np.frombuffer("".join(listed).encode(*_CODEC), np.uint8)
        lengths = (len(one) if one.isascii() else len(one.encode(*_CODEC)) for one in listed)
        return cls(content, np.cumsum([0, *lengths], dtype=np.int64))

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return str(self._content[self._starts[index] : self._ends[index]], *_CODEC)

    def __iter__(self) -> Iterator[str]:
        content = self.content.tobytes()
        return (content[start:end].decode(*_CODEC) for start, end in pairwise(self.starts.data))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Strings | list) and list(self) == list(other)

    def __reduce__(self) -> tuple[type[Self], tuple[NDArray[np.uint8], NDArray[np.int64]]]:
        return type(self), (self.content, self.starts)
