"""Dataclasses of arrays as named arrays, for saving, and back again."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import Any, TypeVar, get_origin

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from interfield.corpus.strings import Strings

T = TypeVar("T")

Arrays = Mapping[str, NDArray[Any]]

_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


class indexed(cached_property[T]):
    """A cached property that is slow to compute, and is therefore also saved in the cache on disk."""


def pack(value: Any, name: str = "", kind: Any = None) -> dict[str, NDArray[Any]]:
    """Flatten a dataclass into named arrays. What is no array or ``Sequence[str]`` becomes JSON."""
    if is_dataclass(value):
        parts = (pack(getattr(value, one.name), f"{name}.{one.name}", one.type) for one in fields(value))
        return {key: array for part in parts for key, array in part.items()}
    if isinstance(value, csr_array):
        return {f"{name}.{part}": np.asarray(getattr(value, part)) for part in _SPARSE_PARTS}
    if isinstance(value, np.ndarray):
        return {name: value}
    if kind == Sequence[str]:
        strings = Strings.of(value)
        return {f"{name}.content": strings.content, f"{name}.starts": strings.starts}
    return {name: np.frombuffer(json.dumps(value).encode(), np.uint8)}


def unpack(kind: type[T], arrays: Arrays, name: str = "") -> T:
    """Rebuild a value of this type from the arrays that ``pack`` made of it."""
    value: Any
    if is_dataclass(kind):
        value = kind(**{f.name: unpack(f.type, arrays, f"{name}.{f.name}") for f in fields(kind)})  # type: ignore[arg-type]
    elif kind == csr_array:
        *cells, shape = (arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
        value = csr_array(tuple(cells), shape=tuple(shape))
    elif get_origin(kind) is get_origin(NDArray[Any]):  # What that is depends on the version of NumPy.
        value = arrays[name]
    elif kind == Sequence[str]:
        value = Strings(arrays[f"{name}.content"], arrays[f"{name}.starts"])
    else:
        value = json.loads(arrays[name].tobytes())
    return value


def pack_indexes(owners: Mapping[str, object]) -> Iterator[tuple[str, NDArray[Any]]]:
    """Compute the ``indexed`` properties of some named objects, and yield them as named arrays.

    To save memory, an object's properties are dropped again once they have been yielded.
    """
    for owner_name, owner in owners.items():
        indexes = list(_indexes({owner_name: owner}))
        for name, _, index, kind in indexes:
            yield from pack(getattr(owner, index), name, kind).items()
        for _, _, index, _ in indexes:
            vars(owner).pop(index, None)


def unpack_indexes(owners: Mapping[str, object], arrays: Arrays) -> None:
    """Give the objects the values of their ``indexed`` properties."""
    for name, owner, index, kind in _indexes(owners):
        vars(owner)[index] = unpack(kind, arrays, name)


def _indexes(owners: Mapping[str, object]) -> Iterator[tuple[str, object, str, Any]]:
    for name, owner in owners.items():
        for index, member in vars(type(owner)).items():
            if isinstance(member, indexed):
                yield f"{name}.{index}", owner, index, member.func.__annotations__["return"]
