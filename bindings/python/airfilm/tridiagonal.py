"""Batches of  lower[k] x[k-1] + diagonal[k] x[k] + upper[k] x[k+1] = rhs[k],  with k along one axis.

The arrays are NumPy's, CuPy's or PyTorch's, of one floating-point type and any strides, and are not copied. A band has
the shape of `rhs`, with 1 where systems share it, or is one line that all share. On a GPU the work is queued on the
library's current stream, like any of its own operations.
"""

from __future__ import annotations

import enum
import threading
from typing import TYPE_CHECKING, Literal, TypeVar

from airfilm import _core
from airfilm._arrays import library_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Plan", "Status", "solve"]

Array = TypeVar("Array")
Method = Literal["automatic", "thomas", "pcr", "hybrid"]


class Status(enum.IntEnum):
    """What became of one system."""

    SOLVED = 0
    PIVOTED = 1  # Solved, on the slower path that is stable for any matrix.
    SINGULAR = 2
    NOT_FINITE = 3


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.plans = _core.RecentPlans()


_per_thread = _PerThread()


def solve(
    lower: Array,
    diagonal: Array,
    upper: Array,
    rhs: Array,
    *,
    out: Array | None = None,
    axis: int = -1,
    periodic: bool = False,
    transposed: bool = False,
    method: Method = "automatic",
    threads: int = 0,
    check: bool = True,
) -> Array:
    """Returns the solution, in `out` if that is given. `out` may be `rhs`.

    Unless `periodic`, lower[0] and upper[n-1] are ignored. With `check`, the call waits for a GPU, and raises NoAnswer
    if a system is singular or not finite. Each thread keeps the plans of its last eight kinds of call.
    """
    library = library_of(rhs)
    solution: Array = library.empty_like(rhs) if out is None else out
    arrays, stream = library.export((lower, diagonal, upper, rhs, solution))
    _per_thread.plans.solve(arrays, stream, check, axis, periodic, transposed, method, threads)
    return solution


class Plan:
    """The scratch memory for arrays like the given ones: for factors, statuses and CUDA graphs.

    The options are those of `solve`; `factored` reserves the memory that `factor` needs. A plan runs one call at a
    time, so a caller that changes streams orders them, as for any array.
    """

    def __init__(
        self,
        lower: Array,
        diagonal: Array,
        upper: Array,
        rhs: Array,
        *,
        out: Array | None = None,
        axis: int = -1,
        periodic: bool = False,
        transposed: bool = False,
        factored: bool = False,
        method: Method = "automatic",
        threads: int = 0,
    ) -> None:
        self._library = library_of(rhs)
        solution = self._library.empty_like(rhs) if out is None else out
        arrays, stream = self._library.export((lower, diagonal, upper, rhs, solution))
        self._plan = _core.Plan(arrays, stream, axis, periodic, transposed, factored, method, threads)

    def solve(
        self, lower: Array, diagonal: Array, upper: Array, rhs: Array, *, out: Array | None = None, check: bool = True
    ) -> Array:
        solution: Array = self._library.empty_like(rhs) if out is None else out
        self._plan.solve(*self._library.export((lower, diagonal, upper, rhs, solution)), check)
        return solution

    def factor(self, lower: Array, diagonal: Array, upper: Array, *, check: bool = True) -> None:
        """Keeps the matrices and their pivots, so that the bands are no longer needed."""
        self._plan.factor(*self._library.export((lower, diagonal, upper)), check)

    def solve_factored(self, rhs: Array, *, out: Array | None = None, check: bool = True) -> Array:
        """Solves with the matrices of the last `factor`."""
        solution: Array = self._library.empty_like(rhs) if out is None else out
        self._plan.solve_factored(*self._library.export((rhs, solution)), check)
        return solution

    def statuses(self) -> NDArray[np.uint8]:
        """Waits for the last call. Each system's Status, in row-major order of the shape without its axis."""
        return self._plan.statuses()
