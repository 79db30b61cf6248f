"""Slider air bearings on the GPU and the CPU. Values are in SI units, and maps have a row for each y."""

from airfilm import _core, tridiagonal
from airfilm._core import Attitude, FilmLoads, Force, Iteration
from airfilm.case import Case
from airfilm.errors import BadInput, Error, NoAnswer, SystemFailure
from airfilm.result import Incomplete, Result, read_result, run
from airfilm.solvers import FilmSolver, Solution, Solver

__version__ = _core.version()
__all__ = [
    "Attitude",
    "BadInput",
    "Case",
    "Error",
    "FilmLoads",
    "FilmSolver",
    "Force",
    "Incomplete",
    "Iteration",
    "NoAnswer",
    "Result",
    "Solution",
    "Solver",
    "SystemFailure",
    "read_result",
    "run",
    "tridiagonal",
]
