"""A whole row of weights as one value for numba, which then stays in the processor's registers.

A loop over a row writes each running sum back to memory, which takes about three times as long.
These functions exist only in compiled code.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, width: int) -> None:
        self.dtype = dtype
        self.width = width
        super().__init__(f"Vector({dtype}, {width})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.width))


def _row_pointer(context: Any, builder: Any, table: Any, vector: _Vector, arguments: Any) -> Any:
    data = context.make_array(table)(context, builder, arguments[0]).data
    rows = builder.bitcast(data, context.get_value_type(vector).as_pointer())
    return builder.gep(rows, [arguments[1]])


def _load(_typing: Any, table: Any, _row: Any, width: Any) -> Any:
    vector = _Vector(table.dtype, width.literal_value)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, table, vector, arguments), align=4)

    return vector(table, types.int64, width), generate


def _store(_typing: Any, table: Any, _row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = _row_pointer(context, builder, table, vector, arguments)
        builder.store(arguments[2], pointer, align=4)

    return types.none(table, types.int64, vector), generate


def _add(_typing: Any, vector: Any, other: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.fadd(*arguments, flags=["contract"])

    return vector(vector, other), generate


def _scaled(_typing: Any, vector: Any, _factor: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row, factor = arguments
        first = builder.insert_element(row, factor, ir.IntType(32)(0))
        every_first = ir.VectorType(ir.IntType(32), vector.width)(None)
        factors = builder.shuffle_vector(first, first, every_first)
        return builder.fmul(row, factors, flags=["contract"])

    return vector(vector, vector.dtype), generate


# load(table, row, width), for a contiguous table whose rows have that constant width.
load: Any = intrinsic(prefer_literal=True)(_load)
# store(table, row, vector)
store: Any = intrinsic(_store)
# add(vector, other)
add: Any = intrinsic(_add)
# scaled(vector, factor)
scaled: Any = intrinsic(_scaled)
