"""How each array library hands over its memory, and which CUDA stream orders its work."""

import functools
from typing import Any

from airfilm.errors import BadInput

DLPACK_CUDA = (2, 13)  # Device memory, and managed memory.
DEFAULT_STREAM = 1  # DLPack's number, and CUDA's, for the legacy default stream.


def on_default_stream(array: Any) -> Any:
    """The array for the extension module, with the default stream waiting for the work that fills it."""
    if hasattr(array, "__dlpack_device__") and array.__dlpack_device__()[0] in DLPACK_CUDA:
        return array.__dlpack__(stream=DEFAULT_STREAM)
    return array


def require_type(arrays: tuple[Any, ...], kind: type) -> None:
    for array in arrays:
        if not isinstance(array, kind):
            raise BadInput(f"the arrays must be of one library, but {type(array)} stands beside {kind}")


class Library:
    """Any library that speaks DLPack. Nothing tells its stream, so work goes to the default one."""

    def export(self, arrays: tuple[Any, ...]) -> tuple[tuple[Any, ...], int]:
        """The arrays for the extension module, and the stream on which to use them."""
        return tuple(map(on_default_stream, arrays)), 0

    def empty_like(self, array: Any) -> Any:
        raise BadInput(f"rhs is a {type(array)}; give an array of NumPy, CuPy or PyTorch, or else `out` too")


class NumPy(Library):
    def __init__(self) -> None:
        import numpy

        self.numpy = numpy

    def export(self, arrays: tuple[Any, ...]) -> tuple[tuple[Any, ...], int]:
        return arrays, 0

    def empty_like(self, array: Any) -> Any:
        return self.numpy.empty_like(array)


class CuPy(Library):
    def __init__(self) -> None:
        import cupy

        self.cupy = cupy

    def export(self, arrays: tuple[Any, ...]) -> tuple[tuple[Any, ...], int]:
        require_type(arrays, self.cupy.ndarray)
        # Work goes to CuPy's own stream, so nothing has to wait, which is what -1 says.
        capsules = tuple([array.__dlpack__(stream=-1) for array in arrays])
        return capsules, self.cupy.cuda.get_current_stream(arrays[0].device.id).ptr

    def empty_like(self, array: Any) -> Any:
        with array.device:
            return self.cupy.empty_like(array)


class PyTorch(Library):
    """Tensor.__dlpack__ and torch.cuda.current_stream are Python, and slower than a small solve. These are not."""

    def __init__(self) -> None:
        import torch.utils.dlpack

        self.torch = torch

    def export(self, arrays: tuple[Any, ...]) -> tuple[tuple[Any, ...], int]:
        require_type(arrays, self.torch.Tensor)
        for array in arrays:
            if array.requires_grad or array.is_conj() or array.is_neg():
                raise BadInput(
                    "DLPack carries neither gradients nor lazy signs: call detach, resolve_conj, resolve_neg"
                )
        card = arrays[0].get_device()
        stream = self.torch._C._cuda_getCurrentRawStream(card) if arrays[0].is_cuda else 0
        return tuple(map(self.torch.utils.dlpack.to_dlpack, arrays)), stream

    def empty_like(self, array: Any) -> Any:
        return self.torch.empty_like(array)


def for_default_stream(array: Any) -> Any:
    """As `on_default_stream`, but quicker for a library whose work is on that stream already."""
    exported, stream = library_of(array).export((array,))
    return exported[0] if stream in (0, DEFAULT_STREAM) else on_default_stream(array)


def library_of(array: object) -> Library:
    kind: type = type(array)
    return library_for(kind)


@functools.cache
def library_for(kind: type) -> Library:
    libraries = {"numpy": NumPy, "cupy": CuPy, "torch": PyTorch}
    for base in kind.__mro__:
        if library := libraries.get(base.__module__.partition(".")[0]):
            return library()
    return Library()
