"""Compile a loop, and the few machine operations that numba's Python lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import ArrayLike, NDArray

from fairvec.bulk import stamp

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Function = TypeVar("Function", bound=Callable[..., Any])

_POINTER = ir.IntType(8).as_pointer()
_WIDE = ir.IntType(128)


def compiled(function: Function) -> Function:
    """Compile on first use, to run without the GIL, and keep the result on disk if there is a place for it."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": True}
    function.__qualname__ += f"_{stamp()}"  # numba names its files by this
    try:
        return cast(Function, njit(cache=True, **options)(function))
    except RuntimeError:  # numba found no folder that it may write
        return cast(Function, njit(**options)(function))


def frozen(values: ArrayLike, dtype: Any = np.int64) -> Array:
    """View an array as flat, contiguous and read-only: any other kind would be compiled for all over again."""
    view = np.ascontiguousarray(values, dtype).reshape(-1)
    view.flags.writeable = False
    return view


def _operation(define: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(define))


@_operation
def address(_: Any, array: Any) -> Any:
    """Give the address of an array's first item. It does not keep the array alive: numba frees one at its last use."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.ptrtoint(data, context.get_value_type(types.intp))

    return types.intp(array), build


@_operation
def call(_: Any, function: Any, first: Any, second: Any) -> Any:
    """Call the C function `void (void *, void *)` at an address; cached code can hold no address of its own."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target = builder.inttoptr(arguments[0], ir.FunctionType(ir.VoidType(), [_POINTER] * 2).as_pointer())
        builder.call(target, [builder.inttoptr(one, _POINTER) for one in arguments[1:]])

    return types.void(types.intp, types.intp, types.intp), build


@_operation
def copy(_: Any, target: Any, source: Any, size: Any) -> Any:
    """Copy bytes from one address to another."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, origin = (builder.inttoptr(one, _POINTER) for one in arguments[:2])
        cgutils.raw_memcpy(builder, to, origin, arguments[2], 1)  # type: ignore[no-untyped-call]

    return types.void(types.intp, types.intp, types.intp), build


@_operation
def clear(_: Any, target: Any, size: Any) -> Any:
    """Set bytes at an address to zero."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.memset(builder, builder.inttoptr(arguments[0], _POINTER), arguments[1], 0)  # type: ignore[no-untyped-call]

    return types.void(types.intp, types.intp), build


@_operation
def store(_: Any, target: Any, number: Any) -> Any:
    """Write an integer at an address, big-endian and as wide as its type; numba's machines are little-endian."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, value = arguments
        swapped = builder.bswap(value) if value.type.width > 8 else value
        builder.store(swapped, builder.inttoptr(to, value.type.as_pointer()), align=1)

    return types.void(types.intp, number), build


@_operation
def load(_: Any, source: Any, like: Any) -> Any:
    """Read an integer of some type at an address, little-endian."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(builder.inttoptr(arguments[0], arguments[1].type.as_pointer()), align=1)

    return like(types.intp, like), build


@_operation
def marked(_: Any, source: Any, one: Any, other: Any) -> Any:
    """Give a bit for each of 16 bytes at an address: whether it is either of two bytes, or a control character."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(8), 16)
        found = builder.load(builder.inttoptr(arguments[0], vector.as_pointer()), align=1)
        stops = builder.icmp_unsigned("<", found, vector([ord(" ")] * 16))
        for wanted in arguments[1:]:
            first = builder.insert_element(vector(None), wanted, ir.IntType(32)(0))
            each = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), 16)(None))
            stops = builder.or_(stops, builder.icmp_unsigned("==", found, each))
        return builder.bitcast(stops, ir.IntType(16))

    return types.uint16(types.intp, types.uint8, types.uint8), build


@_operation
def prefetch(_: Any, source: Any) -> Any:
    """Start to fetch the bytes at an address into the processor's cache."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        small = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [_POINTER, small, small, small])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [_POINTER], kind)
        builder.call(fetch, [builder.inttoptr(arguments[0], _POINTER), small(0), small(3), small(1)])

    return types.void(types.intp), build


@_operation
def width_of(_: Any, array: Any) -> Any:
    """Give the size of an array's items as a constant, which `itemsize` is not."""
    return types.intp(array), lambda context, *_: context.get_constant(types.intp, array.dtype.bitwidth // 8)


@_operation
def trailing_zeros(_: Any, word: Any) -> Any:
    """Count the 0 bits at the low end of a word."""
    return types.int64(types.uint64), lambda _, builder, __, arguments: builder.cttz(arguments[0], cgutils.false_bit)


@_operation
def shifted_product(_: Any, word: Any, factor_less_one: Any, shift: Any) -> Any:
    """Give `word * factor >> shift` through 128 bits. The factor comes less one, so that it can be 2^64."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right, by = (builder.zext(argument, _WIDE) for argument in arguments)
        return builder.trunc(builder.lshr(builder.add(builder.mul(left, right), left), by), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64, types.uint64), build


@_operation
def shifted(_: Any, high: Any, low: Any, narrow: Any, wide: Any) -> Any:
    """Shift two words right as one, and give the low one: by `narrow` bits if it has 32, and else by `wide`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = arguments[1].type
        by = builder.trunc(arguments[2 if word.width == 32 else 3], word)
        funnel = builder.module.declare_intrinsic("llvm.fshr", [word], ir.FunctionType(word, [word] * 3))
        return builder.call(funnel, [*arguments[:2], by])

    return low(low, low, types.intp, types.intp), build
