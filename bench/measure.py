"""Runs built benchmark programs, shows what they print, and writes their main figures to a CSV file.

It needs only Python's own library, but for the section `calls`. A figure is kept only if its answer was checked.
"""

import argparse
import csv
import importlib.util
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BENCH = Path(__file__).resolve().parent
CONFIGS = BENCH.parent / "configs"
FLYING = CONFIGS / "femto-flying.yaml"
# The serial reference takes long on more nodes than this. Finer answers must agree with the one that it verified last.
MOST_VERIFIED = 1025


class Failure(Exception):
    pass


def found(pattern, output):
    """The number at the # of a regular expression."""
    match = re.search(pattern.replace("#", r"(\d[\d.e+-]*)"), output)
    if not match:
        raise Failure(f"the output has no '{pattern}'")
    return float(match[1])


def grid(nodes):
    return "--set", f"grid.nodes=[{nodes}, {nodes}]"


class Sections:
    """Each public method yields rows of (job, nodes along a side, value, unit)."""

    def __init__(self, options, scratch):
        self._programs, self._device, self._folders = options.programs, options.device, options.cml
        self._scratch, self._result = scratch, scratch / "result.h5"
        self._gpu = options.device == "cuda"
        self._cores = len(os.sched_getaffinity(0))

    def _run(self, *command, **environment):
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment)
        print(done.stdout, end="", flush=True)
        if done.returncode != 0:
            raise Failure(f"{Path(command[0]).name} ended with status {done.returncode}")
        return done.stdout

    def _bench(self, name, *arguments):
        return self._run(self._programs / f"bench_{name}", *arguments, *["--cuda"] * self._gpu)

    def _solves(self, case, sizes):
        verified = []
        for nodes in sizes:
            large = nodes > MOST_VERIFIED
            output = self._bench("solve", case, *grid(nodes), *["--no-verify", "--kernels=0"] * large)
            answer = [found("load #", output), found("height #", output)]
            if not large:
                verified = answer
            elif not all(math.isclose(a, b, rel_tol=0.003) for a, b in zip(answer, verified, strict=True)):
                raise Failure(f"the load and height are {answer}, but {verified} on the verified grid")
            yield case.stem, nodes, found(": # ms", output), "ms"
            yield f"{case.stem}, memory", nodes, found("# bytes a node", output), "bytes a node"
            if large and self._gpu:
                yield f"{case.stem}, longest kernel", nodes, found("longest is # ms", output), "ms"

    def solve(self):
        sizes = [129, 402, 1025, 2049]
        yield from self._solves(CONFIGS / "femto-fixed.yaml", sizes + [4097] * self._gpu)
        yield from self._solves(FLYING, sizes)

    def rails(self):
        case = self._scratch / "many-rails.yaml"
        case.write_bytes(subprocess.check_output([sys.executable, BENCH / "many_rails.py"]))
        yield from self._solves(case, [401])
        for folder in self._folders:
            yield from self._solves(folder, [401, 993])

    def _seconds(self, *arguments, repeats=3):
        """The median time of a whole command."""
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            done = subprocess.run([self._programs / "airfilm", *arguments], capture_output=True, text=True)
            times.append(time.perf_counter() - start)
            if done.returncode != 0:
                raise Failure(done.stderr)
        return round(sorted(times)[repeats // 2], 3)

    def _whole_run(self, case, *settings, repeats=3):
        threads = [] if self._gpu else ["--threads=1"]
        options = "-o", self._result, "--backend", self._device, *threads
        return self._seconds("run", case, *options, *settings, repeats=repeats)

    def process(self):
        seconds = self._whole_run(FLYING)
        self._run(self._programs / "airfilm", "verify", self._result)
        yield "airfilm run", 402, seconds, "s"
        yield "airfilm report", 402, self._seconds("report", self._result, "-o", self._scratch / "page.html"), "s"
        folder = BENCH.parent / "tests/io/cml/walled"
        yield "airfilm import", "", self._seconds("import", folder, "-o", self._scratch / "imported.yaml"), "s"

    def untuned(self):
        for name, case, settings in [
            ("33 x 33", FLYING, grid(33)),
            ("257 x 1900", FLYING, ("--set", "grid.nodes=[257, 1900]")),
            ("light-contact", CONFIGS / "light-contact.yaml", ()),
        ]:
            yield name, "", found(": # ms", self._bench("solve", case, *settings)), "ms"
            yield f"{name}, airfilm run", "", self._whole_run(case, *settings), "s"
        if self._gpu:
            yield from (row for row in self._solves(FLYING, [MOST_VERIFIED, 8193]) if row[1] == 8193)
            yield "airfilm run", 8193, self._whole_run(FLYING, *grid(8193), repeats=1), "s"

    def linear(self):
        yield "ADI sweep", 402, found("# us a sweep", self._bench("linear", FLYING)), "us"

    def hypre(self):
        for side, tolerance in [] if self._gpu else [(0, 1e-2), (1, 1e-6)]:
            output = self._bench("linear", FLYING, f"--side={side}", f"--solve={tolerance}")
            for method in ["airfilm", "hypre SMG", "hypre PFMG"]:
                # A line ends with its residual only if that meets the tolerance.
                yield f"{method} to {tolerance:g}", 402, found(rf"  {method}.*: # ms.*\d\n", output), "ms"

    def modes(self):
        yield "modes", 402, found("# ms with the modes", self._bench("modes", CONFIGS / "femto-modes.yaml")), "ms"

    def transient(self):
        short = "--set", "transient.duration=100 us", "--set", "transient.snapshots=[]"
        case = CONFIGS / "femto-impulse.yaml"
        yield "transient step, first 1000", 402, found("# ms a step", self._bench("transient", case, *short)), "ms"
        if self._gpu:
            yield "transient step", 402, found("# ms a step", self._bench("transient", case)), "ms"
            seconds = self._whole_run(case, repeats=1)
            self._run(self._programs / "airfilm", "verify", self._result)
            yield "transient, airfilm run", 402, seconds, "s"

    def _study(self, cases, threads):
        output = self._bench("study", CONFIGS / "femto-yield.yaml", f"--set=tolerance.samples={cases}", threads)
        return found("# ms a case", output)

    def study(self):
        threads = "--threads=0" if self._gpu else "--threads=1"
        for cases in [1000, 10000] if self._gpu else [32]:
            yield f"study of {cases}", 402, self._study(cases, threads), "ms a case"
        output = self._bench("study", FLYING, "--sensitivities", threads)
        yield "sensitivities", 402, found("or # solves", output), "solves"

    def cores(self):
        if not self._gpu:
            threads = f"--threads={self._cores}"
            output = self._bench("solve", FLYING, *grid(1025), threads)
            yield f"femto-flying on {self._cores} cores", 1025, found(": # ms", output), "ms"
            yield f"study on {self._cores} cores", 402, self._study(16 * self._cores, threads), "ms a case"

    def tridiagonal(self):
        output = self._run(self._programs / "bench_tridiagonal", self._device)
        job = f"tridiagonal beside {'cuSPARSE' if self._gpu else 'LAPACK'}"
        yield f"{job}, geometric mean", "", found("# as a geometric mean", output), "times"
        yield f"{job}, least", "", found(r"at least #\.\n", output), "times"

    def calls(self):
        build = self._programs.parent
        arrays = [name for name in (["cupy", "torch"] if self._gpu else ["numpy"]) if importlib.util.find_spec(name)]
        if not arrays:
            raise Failure("Python has no array library for this device")
        library = build / "bench/calls/libbench_calls.so"
        command = (
            sys.executable,
            BENCH / "calls/calls.py",
            library,
            self._device,
            *arrays,
            *["--seconds=0.5"] * self._gpu,
        )
        output = self._run(*command, PYTHONPATH=str(build / "python"))
        for job, times in re.findall(r"^(.+): (C\+\+ .*)", output, re.MULTILINE):
            yield f"{job}, C++", "", found(r"C\+\+ # us", times), "us"
            for language, extra in re.findall(r"(\w+) ([+-][\d.]+) us", times):
                yield f"{job}, {language}", "", float(extra), "us more"


def main():
    names = [name for name in vars(Sections) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=lambda text: Path(text).resolve(), help="their folder, such as build/bin")
    parser.add_argument("device", choices=["cuda", "cpu"])
    parser.add_argument("table", type=Path, help="the CSV file to write")
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the sections to run")
    parser.add_argument("--cml", nargs="+", type=Path, default=[], help="CMLAir folders to add to the section `rails`")
    options = parser.parse_args()

    failures = []
    with options.table.open("w", newline="", buffering=1) as file, tempfile.TemporaryDirectory() as scratch:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["device", "job", "nodes", "value", "unit"])
        sections = Sections(options, Path(scratch))
        for name in options.only:
            print(f"== {name} on {options.device}", flush=True)
            try:
                table.writerows((options.device, *row) for row in getattr(sections, name)())
            except (Failure, OSError, subprocess.CalledProcessError) as error:
                failures.append(f"{name} failed: {error}")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
