"""The cost of a call through C, Fortran and Python, beside the same call in C++.

    PYTHONPATH=build/python python bench/calls/calls.py build/bench/calls/libbench_calls.so cpu numpy
    PYTHONPATH=build/python python bench/calls/calls.py build/bench/calls/libbench_calls.so cuda cupy torch

The languages take turns, on the same arrays and one CPU thread, and each one's fastest turn counts.
"""

import argparse
import ctypes
import importlib
import math
import tempfile
import time
from pathlib import Path

import numpy as np

import airfilm

CONFIGS = Path(__file__).resolve().parents[2] / "configs"
TURN_SECONDS = 0.002


def address(array):
    if isinstance(array, np.ndarray):
        return ctypes.c_void_p(array.ctypes.data)
    return ctypes.c_void_p(array.data_ptr() if hasattr(array, "data_ptr") else array.data.ptr)


class Bench:
    def __init__(self, options):
        self.library = ctypes.CDLL(str(options.library.resolve()))
        self.library.airfilm_last_error.restype = ctypes.c_char_p
        self.device = options.device
        self.backend = int(self.device == "cuda")
        self.modules = [importlib.import_module(name) for name in options.arrays]
        self.seconds = options.seconds
        # On the CPU, time that other processes take does not count.
        self.clock = time.perf_counter if self.backend else time.thread_time

    def make(self, what, *arguments):
        function = getattr(self.library, f"make_{what}")
        function.restype = ctypes.c_void_p
        if not (handle := function(*arguments)):
            raise RuntimeError(self.library.airfilm_last_error().decode())
        return ctypes.c_void_p(handle)

    def make_case(self, case):
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
            print(case.to_yaml(), file=file, flush=True)
            return self.make("case", file.name.encode())

    def shared(self, *arrays):
        """For each array library, views of one copy of the arrays on the device."""
        first = self.modules[0]
        placement = {"device": self.device} if first.__name__ == "torch" else {}
        copies = [first.asarray(array, **placement) for array in arrays]
        return {module.__name__: [module.from_dlpack(copy) for copy in copies] for module in self.modules}

    def compiled(self, job, *arguments):
        """For each compiled language, a function that repeats the job and returns the last answer."""

        def loop(prefix):
            function = getattr(self.library, f"{prefix}_{job}")
            function.restype = ctypes.c_double
            return lambda repeats: function(repeats, *arguments)

        return {"C++": loop("cpp"), "C": loop("c"), "Fortran": loop("fortran")}

    def compare(self, title, loops, check=lambda: None):
        expected = loops["C++"](2)
        start = self.clock()
        loops["C++"](2)
        repeats = 2 * math.ceil(TURN_SECONDS / (self.clock() - start))
        fastest = dict.fromkeys(loops, math.inf)
        end = self.clock() + self.seconds
        turns = 0
        while (turns := turns + 1) <= 3 or self.clock() < end:
            for language, loop in loops.items():
                start = self.clock()
                answer = loop(repeats)
                fastest[language] = min(fastest[language], (self.clock() - start) / repeats * 1e6)
                if not math.isclose(answer, expected, rel_tol=1e-4):
                    raise RuntimeError(f"{title}: {language} gives {answer}, and C++ {expected}")
                check()
        base = fastest.pop("C++")
        extra = [f"{name} {us - base:+.1f} us ({us / base - 1:+.1%})" for name, us in fastest.items()]
        within = max(fastest.values()) - base <= max(10, 0.05 * base)
        print(f"{title}: C++ {base:.1f} us;", ", ".join(extra) + ":", "within" if within else "OVER", flush=True)

    def lines(self, systems, length):
        shape = (systems, length)
        rhs = np.full(shape, 2.0)
        rhs[:, [0, -1]] = 3  # The solution is all ones.
        views = self.shared(np.full(shape, -1.0), np.full(shape, 4.0), rhs, np.zeros(shape))
        first = next(iter(views.values()))

        def in_python(side, diagonal, rhs, x):
            def loop(repeats):
                for k in range(repeats):
                    airfilm.tridiagonal.solve(side, diagonal, side, rhs, out=x, threads=1, check=k == repeats - 1)
                return 0

            return loop

        def check():
            if not float(abs(first[-1] - 1).max()) < 1e-12:
                raise RuntimeError("a tridiagonal solution is wrong")
            first[-1][:] = 0
            float(first[-1][0, 0])  # Waits for a GPU.

        loops = self.compiled("lines", self.make("plan", self.backend, *shape), *map(address, first))
        loops |= {name: in_python(*arrays) for name, arrays in views.items()}
        self.compare(f"{systems} tridiagonal systems of {length}", loops, check)

    def flight(self, nodes):
        case = airfilm.Case(CONFIGS / "femto-flying.yaml", {"grid.nodes": [nodes, nodes]})
        solver = airfilm.Solver(self.device, threads=1)

        def in_python(repeats):
            return [solver.solve(case).attitude.height for _ in range(repeats)][-1]

        loops = self.compiled("flight", self.make("solver", self.backend), self.make_case(case))
        self.compare(f"femto-flying at {nodes} x {nodes}", loops | {"Python": in_python})

    def step(self, nodes):
        case = airfilm.Case(CONFIGS / "taper-flat.yaml")
        x, y = (np.linspace(0, case[key], nodes) for key in ("slider.length", "slider.width"))
        views = self.shared(np.full((nodes, nodes), 1e-9), np.full((nodes, nodes), -1e-9))
        film = airfilm.FilmSolver(case, x, y, self.device, threads=1)
        film.solve_steady()

        def in_python(*gaps):
            def loop(repeats):
                for k in range(repeats):
                    film.set_gap(gaps[k % 2])
                    load = film.try_step(1e-7).film.normal
                return load

            return loop

        handle = self.make("film", self.backend, self.make_case(case), nodes, address(x), address(y))
        loops = self.compiled("step", handle, *map(address, next(iter(views.values()))))
        loops |= {name: in_python(*gaps) for name, gaps in views.items()}
        self.compare(f"a film's step at {nodes} x {nodes}", loops)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("device", choices=["cpu", "cuda"])
    parser.add_argument("arrays", nargs="+", choices=["numpy", "cupy", "torch"])
    parser.add_argument("--seconds", type=float, default=2, help="for each row")
    bench = Bench(parser.parse_args())
    print(airfilm.Solver(bench.device, threads=1).device)
    bench.lines(4, 32)
    bench.lines(2048, 2048)
    bench.step(17)
    bench.step(402)
    bench.flight(65)
    bench.flight(402)


if __name__ == "__main__":
    main()
