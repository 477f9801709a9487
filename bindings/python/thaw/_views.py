"""NumPy arrays over the library's memory."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


class _Memory:
    """The base of an array, through which it keeps the owner of its bytes alive."""

    def __init__(self, owner: object, address: int, size: int, writable: bool) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (size,),
            "data": (address, not writable),
        }


def view(
    owner: object,
    address: int | None,
    shape: tuple[int, ...],
    dtype: DTypeLike,
    *,
    strides: tuple[int, ...] | None = None,
    writable: bool = False,
) -> NDArray[Any]:
    """An array at `address`, with no copy. It and every slice of it keep `owner` alive."""
    if not address or 0 in shape:
        empty = np.zeros(shape, dtype)
        empty.flags.writeable = writable
        return empty
    size = np.dtype(dtype).itemsize
    if strides:
        size += sum((length - 1) * stride for length, stride in zip(shape, strides, strict=True))
    else:
        for length in shape:
            size *= length
    memory = np.asarray(_Memory(owner, address, size, writable))
    return np.ndarray(shape, dtype, memory, strides=strides)
