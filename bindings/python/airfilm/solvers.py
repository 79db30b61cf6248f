"""Solvers that keep their memory between calls, for loops in Python. One thread uses a solver at a time."""

from __future__ import annotations

import functools
import json
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from airfilm import _core
from airfilm._arrays import DEFAULT_STREAM, for_default_stream
from airfilm.case import Case

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Progress = Callable[[_core.Iteration], object]


def choose_device(device: str | None, threads: int, stream: int = 0) -> _core.Device:
    """Chooses as the command's --device does, and warns of a GPU that is passed over."""
    chosen, notes = _core.choose_device(device or "", threads, stream)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return chosen


class Solution:
    """A converged steady answer."""

    def __init__(self, solution: _core.Solution) -> None:
        self._solution = solution
        self.attitude = solution.attitude()
        self.load = solution.load()
        self.min_gap = solution.min_gap()

    @functools.cached_property
    def summary(self) -> dict[str, Any]:
        """What `airfilm run --json` prints."""
        return dict(json.loads(self._solution.json()))

    @property
    def x(self) -> NDArray[np.float64]:
        return self._solution.x()

    @property
    def y(self) -> NDArray[np.float64]:
        return self._solution.y()


class Solver:
    """Solves steady cases, at a fixed attitude or in flight.

    `device` is "auto", "cpu", "cuda" or "cuda:N"; by default AIRFILM_DEVICE decides, or else "auto".
    """

    def __init__(self, device: str | None = None, *, threads: int = 0) -> None:
        chosen = choose_device(device, threads)
        self.device = chosen.name()
        self._solver = _core.Solver(chosen)

    def solve(self, case: Case, progress: Progress | None = None) -> Solution:
        """`progress` sees each Newton step, and cancels the solve by raising."""
        return Solution(self._solver.solve(case._case, progress))

    def maps(self) -> dict[str, NDArray[np.float64]]:
        """The last solve's maps, under their names in a result file: "pressure", "gap" and so on."""
        return self._solver.maps()


class FilmSolver:
    """The film alone, on the nodes `x` and `y`, for a host that owns the gap and the time loop.

    The gap is the host's field, plus the attitude's plane, plus the slider's recess. A call that raises NoAnswer leaves
    the accepted state as it was. On a GPU, work runs on the default stream.
    """

    def __init__(
        self,
        case: Case,
        x: Sequence[float] | NDArray[np.float64],
        y: Sequence[float] | NDArray[np.float64],
        device: str | None = None,
        *,
        threads: int = 0,
    ) -> None:
        chosen = choose_device(device, threads, DEFAULT_STREAM)
        self.device = chosen.name()
        self._film = _core.FilmSolver(case._case, list(x), list(y), chosen)

    def set_gap(self, gap: Any) -> None:
        """Takes a float64 map of NumPy, CuPy or PyTorch. One on a GPU must not change until the next solve returns."""
        self._film.set_gap(for_default_stream(gap))

    def set_attitude(self, height: float, pitch: float = 0, roll: float = 0) -> None:
        self._film.set_attitude(height, pitch, roll)

    def set_disk(self, case: Case) -> None:
        """Moves the disk as it moves in this case."""
        self._film.set_disk(case._case)

    def solve_steady(self, progress: Progress | None = None) -> _core.FilmLoads:
        """Makes the steady film the accepted state at time zero."""
        return self._film.solve_steady(progress)

    def try_step(self, seconds: float, progress: Progress | None = None) -> _core.FilmLoads:
        """Steps from the accepted state, with the gap as it is now. Calling it again retakes the step."""
        return self._film.try_step(seconds, progress)

    def accept_step(self) -> None:
        self._film.accept_step()

    @property
    def time(self) -> float:
        """Of the accepted state."""
        return self._film.time()

    @property
    def pressure(self) -> Any:
        """A read-only view of the absolute pressure: a NumPy array, or on a GPU an object for `from_dlpack`."""
        return self._film.pressure()

    def copy_pressure(self) -> NDArray[np.float64]:
        return self._film.copy_pressure()

    def stiffness(self) -> list[list[float]]:
        """Of the last solve or try, rows first."""
        return self._film.stiffness()
