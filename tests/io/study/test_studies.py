"""Studies from the command line: their files in other tools, killed runs, and MPI."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
import xarray

PAD = "tests/io/data/pad.yaml"
SWEEP = (
    "--set=sweep={attitude.height: [-50 nm, 80 nm, 100 nm], disk.radius: {from: 14 mm, to: 22 mm, step: 4 mm},"
    " disk.skew: {values: [-9 deg, 0, 9 deg], with: disk.radius}}"
)
# Long enough to be stopped half way.
LONG = ["--set=sweep={disk.radius: {from: 14 mm, to: 30 mm, count: 150}}", "--set=grid.nodes=[65, 65]"]
TWO_RANKS = ["mpirun", "-n", "2", "--oversubscribe", "--allow-run-as-root", "--mca", "btl", "self,vader"]
needs_mpi = pytest.mark.skipif(shutil.which("mpirun") is None, reason="Open MPI is not installed")


def start(*arguments, launcher=()):
    command = [*launcher, os.environ["AIRFILM"], "run", "--backend=cpu", "--threads=1", *map(str, arguments)]
    # Open MPI does not free all its memory.
    environment = os.environ | ({"ASAN_OPTIONS": "detect_leaks=0"} if launcher else {})
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment)


def answers(path):
    return xarray.load_dataset(path).drop_vars("solve_seconds").drop_attrs()


def test_xarray_selects_by_the_swept_keys_and_the_csv_and_json_agree(airfilm, tmp_path):
    ran = airfilm("run", PAD, SWEEP, "-o", tmp_path / "a.h5", "--csv", tmp_path / "a.csv", "--json", status=1)
    assert "3 of the 9 cases failed" in ran.stderr
    alone = json.loads(airfilm("run", PAD, "--set=disk.radius=18 mm", "--json").stdout)
    study = xarray.load_dataset(tmp_path / "a.h5")
    case = study.sel({"attitude.height": 100e-9, "disk.radius": 0.018})
    assert case["load"] == alone["load"]
    assert case["disk.skew"] == 0
    assert case["point_gap"].sel(point="tip") == alone["points_of_interest"][0]["gap"]
    assert study["load"].isel({"attitude.height": 0}).isnull().all()
    assert "the gap closes" in study["failure"].values[0]
    assert "pressure" not in study

    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert float(rows[7]["load (N)"]) == alone["load"]
    assert (rows[0]["load (N)"], rows[0]["status"], rows[0]["message"]) == ("", "1", study["failure"].values[0])
    printed = json.loads(ran.stdout)
    assert not printed["converged"]
    assert printed["variables"]["load"]["values"][7] == alone["load"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "a.h5"]


def test_fields_are_those_of_single_runs_whatever_their_size(airfilm, solved, tmp_path):
    airfilm("run", PAD, "--set=sweep={grid.nodes.nx: [13, 17]}", "-o", tmp_path / "a.h5", "--fields")
    case = xarray.load_dataset(tmp_path / "a.h5").sel({"grid.nodes.nx": 13})
    alone = xarray.load_dataset(solved(PAD))
    for name in ["x", "pressure", "gap"]:
        np.testing.assert_array_equal(case[name][..., :13], alone[name])
        assert case[name][..., 13:].isnull().all()


@pytest.fixture(scope="module")
def whole(airfilm, tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "a.h5"
    airfilm("run", PAD, *LONG, "-o", path)
    return answers(path)


@pytest.mark.parametrize(
    ("stop", "launcher"),
    [(signal.SIGKILL, []), pytest.param(signal.SIGINT, TWO_RANKS, marks=needs_mpi)],
    ids=["killed", "interrupted and resumed on two ranks"],
)
def test_a_stopped_study_goes_on_where_it_was(airfilm, tmp_path, whole, stop, launcher):
    output, journal = tmp_path / "a.h5", tmp_path / "a.h5.journal"
    run = start(PAD, *LONG, "-o", output)
    while run.poll() is None and not (journal.exists() and journal.stat().st_size > 20_000):
        time.sleep(0.002)
    run.send_signal(stop)
    run.communicate()
    assert run.returncode == (1 if stop == signal.SIGINT else -stop)
    assert not output.exists()
    assert "another study" in airfilm("run", PAD, SWEEP, "-o", output, status=2).stderr

    run = start(PAD, *LONG, "-o", output, launcher=launcher)
    messages = run.communicate(timeout=60)[1]
    assert run.returncode == 0, messages
    assert 10 < int(re.search(r"resuming: (\d+) of the 150", messages)[1]) < 150
    xarray.testing.assert_identical(answers(output), whole)
    assert [path.name for path in tmp_path.iterdir()] == ["a.h5"]


@needs_mpi
def test_two_ranks_give_one_result_that_is_that_of_one(airfilm, tmp_path):
    airfilm("run", PAD, SWEEP, "-o", tmp_path / "one.h5", "--fields", status=1)
    run = start(PAD, SWEEP, "-o", tmp_path / "two.h5", "--fields", "--json", launcher=TWO_RANKS)
    printed, messages = run.communicate(timeout=60)
    assert run.returncode == 1
    assert "rank 1 of 2: running on cpu" in messages
    assert json.loads(printed)["cases"] == 9
    xarray.testing.assert_identical(answers(tmp_path / "two.h5"), answers(tmp_path / "one.h5"))


@needs_mpi
def test_a_failure_of_the_root_ends_all_ranks(tmp_path):
    run = start(PAD, SWEEP, "-o", tmp_path / "no folder" / "a.h5", launcher=TWO_RANKS)
    assert "cannot write" in run.communicate(timeout=60)[1]
    assert run.returncode == 3


def test_touchdown_gives_its_path_or_one_value_for_each_case(airfilm, tmp_path):
    search = ["configs/femto-profile.yaml", "--set=grid={nodes: [51, 51], shared: true}", "-o", tmp_path / "a.h5"]
    search.append("--set=touchdown={key: gas.altitude, from: 0, to: 9 km, gap: 5 nm, point: reader}")
    assert "the gap is 5 nm at gas.altitude" in airfilm("run", *search, "--set=sweep=null").stdout
    path = xarray.load_dataset(tmp_path / "a.h5")
    assert path["gas.altitude"][-1] == path["touchdown"]
    assert float(path["point_gap"][-1, 0]) == pytest.approx(5e-9, rel=1e-4, abs=0)

    airfilm("run", *search, "--set=sweep={disk.radius: [22 mm, 28 mm]}")
    found = xarray.load_dataset(tmp_path / "a.h5")["touchdown"]
    assert found[0] == path["touchdown"]
    assert found[1] < found[0]
    short = airfilm("run", *search, "--set=sweep=null", "--set=touchdown.to=100 m", status=1)
    assert "the wanted gap is not reached" in short.stderr


@pytest.mark.parametrize("name", ["profile", "yield"])
def test_the_examples_fly(airfilm, name):
    fewer = ["--set=tolerance.samples=20"] if name == "yield" else []
    ran = airfilm("run", f"configs/femto-{name}.yaml", "--set=grid.nodes=[51, 51]", *fewer)
    assert "of which 0 failed" in ran.stdout
    assert "point_gap[reader]" in ran.stdout
