"""Numba's compiler options for kernels, and a SIMD vector of sixteen float32 lanes for use in them.

Numba vectorises a sum only if it may reorder it, and a weighted draw not at all. LLVM maps this type to the
processor's vector registers, whatever their width, with the same result on each. The body of an instruction
says what it means, and the function above it is what a kernel runs instead.
"""

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core.cgutils import get_or_insert_function
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
LANES = 16

Floats = NDArray[np.float32]
Lanes = NDArray[np.float32]

# Kernels allocate nothing, so they run without numba's reference counts, whose atomic updates would cost
# more than the arithmetic. There is no fast-math: each sum is taken in the order written, on any processor.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls.

    Numba's cache watches only the kernel's own file. After changing a step in another, touch that one too.
    """
    return cast(Function, njit(cache=True, **_OPTIONS)(function))


def step(function: Function) -> Function:
    """Compile a function into the kernels that call it."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))


def padded(size: int) -> int:
    """A size, rounded up to whole vectors."""
    return -(-size // LANES) * LANES


def aligned_zeros(*shape: int) -> Floats:
    """An array that begins at a cache line, so that no vector lies across two."""
    room = np.zeros(math.prod(shape) + LANES, np.float32)
    return room[-room.ctypes.data % (4 * LANES) // 4 :][: math.prod(shape)].reshape(shape)


def aligned(array: NDArray[Any], width: int | None = None) -> Floats:
    """An aligned copy, its rows filled up with zeros to ``width``."""
    copy = aligned_zeros(*array.shape[:-1], array.shape[-1] if width is None else width)
    copy[..., : array.shape[-1]] = array
    return copy


class _LanesType(types.Type):
    pass


_LANES, _ARRAY = _LanesType("Lanes"), types.float32[::1]
_VECTOR, _INT = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(signature: Any, emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """``emit`` takes LLVM's builder and the arguments, an array as the address of its data."""

    def lower(context: Any, builder: Any, _: Any, given: Any) -> Any:
        values = (
            context.make_array(kind)(context, builder, value).data if kind == _ARRAY else value
            for kind, value in zip(signature.args, given, strict=True)
        )
        result = emit(builder, *values)
        return context.get_dummy_value() if signature.return_type == types.void else result

    def declare(function: Function) -> Function:
        typing = type("Typing", (ConcreteTemplate,), {"key": function, "cases": [signature]})
        infer_global(function, types.Function(typing))
        lower_builtin(function, *signature.args)(lower)
        return function

    return declare


def _at(builder: Any, data: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _shuffled(builder: Any, lanes: Any, sources: Iterable[int]) -> Any:
    """A source beyond the last lane gives 0."""
    return builder.shuffle_vector(lanes, _VECTOR(None), ir.VectorType(_INT, LANES)(list(sources)))


for _operator, _name in [(operator.add, "fadd"), (operator.sub, "fsub"), (operator.mul, "fmul")]:
    _instruction(_LANES(_LANES, _LANES), getattr(ir.IRBuilder, _name))(_operator)


@_instruction(_LANES(_ARRAY, types.intp), lambda build, data, at: build.load(_at(build, data, at), align=4))
def load(array: Floats, at: int) -> Lanes:
    return array[at : at + LANES].copy()


@_instruction(
    types.void(_ARRAY, types.intp, _LANES),
    lambda build, data, at, lanes: build.store(lanes, _at(build, data, at), align=4),
)
def store(array: Floats, at: int, lanes: Lanes) -> None:
    array[at : at + LANES] = lanes


@_instruction(
    _LANES(types.float32),
    lambda build, value: _shuffled(build, build.insert_element(_VECTOR(None), value, _INT(0)), [0] * LANES),
)
def spread(value: float | np.float32) -> Lanes:
    return np.full(LANES, value, np.float32)


@_instruction(types.float32(_LANES, types.intp), ir.IRBuilder.extract_element)
def lane_of(lanes: Lanes, lane: int) -> np.float32:
    return lanes[lane]


def _emit_running_sums(builder: Any, lanes: Any) -> Any:
    for shift in (1, 2, 4, 8):
        lanes = builder.fadd(lanes, _shuffled(builder, lanes, [LANES] * shift + [*range(LANES - shift)]))
    return lanes


@_instruction(_LANES(_LANES), _emit_running_sums)
def running_sums(lanes: Lanes) -> Lanes:
    return np.cumsum(lanes)


@_instruction(
    _LANES(_LANES, _LANES),
    lambda build, lanes, bounds: build.uitofp(build.fcmp_ordered("<=", lanes, bounds), _VECTOR),
)
def within(lanes: Lanes, bounds: Lanes) -> Lanes:
    return (lanes <= bounds).astype(np.float32)


def _emit_count_within(builder: Any, lanes: Any, bounds: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered("<=", lanes, bounds), ir.IntType(LANES))
    return builder.zext(builder.ctpop(bits), ir.IntType(64))


@_instruction(types.int64(_LANES, _LANES), _emit_count_within)
def count_within(lanes: Lanes, bounds: Lanes) -> int:
    return int(np.count_nonzero(lanes <= bounds))


def _emit_prefetch(builder: Any, data: Any, at: Any) -> Any:
    kind = ir.FunctionType(ir.VoidType(), [data.type, _INT, _INT, _INT])
    prefetch = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    # For reading, into the nearest cache, and data as against code.
    return builder.call(prefetch, [builder.gep(data, [at]), _INT(0), _INT(3), _INT(1)])


@_instruction(types.void(_ARRAY, types.intp), _emit_prefetch)
def prefetch(array: Floats, at: int) -> None:
    """Say that a vector will soon be loaded. It changes nothing but the wait."""


@step
def prefetch_row(row: Floats) -> None:
    for at in range(0, len(row), LANES):
        prefetch(row, at)
