"""The extension module. Only Attitude, Iteration, Force and FilmLoads are public."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Path = str | os.PathLike[str]
_Progress = Callable[[Iteration], object] | None
_Arrays = tuple[Any, ...]

result_format_version: int

def version() -> str: ...
def run_command_line(words: list[bytes], /) -> int: ...
def choose_device(spelling: str, threads: int, stream: int, /) -> tuple[Device, list[str]]: ...
def run(case: Case, output: _Path, device: str, threads: int, resume: bool, /) -> tuple[str, str]: ...

class Device:
    def name(self) -> str: ...

class Case:
    @staticmethod
    def read(path: _Path, overrides: list[str], /) -> tuple[Case, list[str]]: ...
    @staticmethod
    def parse(yaml: str, overrides: list[str], /) -> tuple[Case, list[str]]: ...
    def get(self, key: str, /) -> float | None: ...
    def replaced(self, values: list[tuple[str, float]], /) -> Case: ...
    def yaml(self) -> str: ...

class Attitude:
    height: float
    pitch: float
    roll: float

class Iteration:
    """The state before one Newton step."""

    nodes: list[int]
    attitude: Attitude
    residual: float
    load: float

class Force:
    """One force on the slider, with its moments about the load point. `normal` is away from the disk."""

    normal: float
    x: float
    y: float
    pitch_moment: float
    roll_moment: float

class FilmLoads:
    """What a film does to its slider. Forces that the case lacks are zero."""

    film: Force
    shear: Force
    intermolecular: Force
    electrostatic: Force
    contact: Force
    negative_load: float
    max_pressure: float
    min_pressure: float
    residual: float
    iterations: int
    cycles: int

class Solution:
    def attitude(self) -> Attitude: ...
    def load(self) -> float: ...
    def min_gap(self) -> float: ...
    def x(self) -> NDArray[np.float64]: ...
    def y(self) -> NDArray[np.float64]: ...
    def json(self) -> str: ...

class Solver:
    def __init__(self, device: Device, /) -> None: ...
    def solve(self, case: Case, progress: _Progress) -> Solution: ...
    def maps(self) -> dict[str, NDArray[np.float64]]: ...

class FilmSolver:
    def __init__(self, case: Case, x: list[float], y: list[float], device: Device, /) -> None: ...
    def set_gap(self, gap: Any, /) -> None: ...
    def set_attitude(self, height: float, pitch: float, roll: float, /) -> None: ...
    def set_disk(self, case: Case, /) -> None: ...
    def solve_steady(self, progress: _Progress) -> FilmLoads: ...
    def try_step(self, seconds: float, progress: _Progress) -> FilmLoads: ...
    def accept_step(self) -> None: ...
    def time(self) -> float: ...
    def pressure(self) -> Any: ...
    def copy_pressure(self) -> NDArray[np.float64]: ...
    def stiffness(self) -> list[list[float]]: ...

class Plan:
    def __init__(
        self,
        arrays: _Arrays,
        stream: int,
        axis: int,
        periodic: bool,
        transposed: bool,
        factored: bool,
        method: str,
        threads: int,
        /,
    ) -> None: ...
    def solve(self, arrays: _Arrays, stream: int, check: bool, /) -> None: ...
    def factor(self, arrays: _Arrays, stream: int, check: bool, /) -> None: ...
    def solve_factored(self, arrays: _Arrays, stream: int, check: bool, /) -> None: ...
    def statuses(self) -> NDArray[np.uint8]: ...

class RecentPlans:
    def solve(
        self,
        arrays: _Arrays,
        stream: int,
        check: bool,
        axis: int,
        periodic: bool,
        transposed: bool,
        method: str,
        threads: int,
        /,
    ) -> None: ...
