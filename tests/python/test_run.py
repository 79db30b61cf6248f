import json
import os
import signal
import subprocess
import sys
import threading

import h5py
import numpy as np
import pytest

import airfilm

COMMAND = [sys.executable, "-m", "airfilm"]


def test_gives_what_the_command_gives(configs, tmp_path, device):
    path = configs / "femto-flying.yaml"
    words = ["run", path, "--set", "grid.nodes=[65, 65]", "--device", device, "--json", "-o", tmp_path / "é.h5"]
    printed = json.loads(subprocess.run([*COMMAND, *words], check=True, stdout=subprocess.PIPE).stdout)
    case = airfilm.Case(path, {"grid.nodes": [65, 65]})
    result = airfilm.run(case, device=device)
    solution = airfilm.Solver(device).solve(case)
    for summary in (result.summary, solution.summary):
        assert summary | {"seconds": 0} == printed | {"seconds": 0}
    assert (solution.attitude.pitch, solution.min_gap) == (result["pitch"], result["min_gap"])
    np.testing.assert_array_equal(result["pressure"], airfilm.read_result(tmp_path / "é.h5")["pressure"])


def test_a_dataset_is_the_one_that_xarray_reads_from_the_file(pad, tmp_path):
    xarray = pytest.importorskip("xarray")
    data = airfilm.run(pad, tmp_path / "pad.h5", device="cpu").to_xarray()
    xarray.testing.assert_identical(data, xarray.load_dataset(tmp_path / "pad.h5", engine="h5netcdf"))
    assert (data.pressure.dims, data.pressure.units) == (("y", "x"), "Pa")


def test_each_fault_has_its_exception(pad, tmp_path):
    with pytest.raises(airfilm.NoAnswer):
        airfilm.run(airfilm.Case(pad, {"solver.max_iterations": 1}), device="cpu")
    with pytest.raises(airfilm.BadInput, match="missing"):
        airfilm.run(tmp_path / "missing\udcff.yaml")
    with pytest.raises(airfilm.SystemFailure, match="nowhere"):
        airfilm.run(pad, tmp_path / "nowhere" / "pad.h5")


def test_refuses_a_file_that_is_no_result(configs, tmp_path):
    h5py.File(tmp_path / "other.h5", "w").close()
    with pytest.raises(airfilm.BadInput, match="not a result"):
        airfilm.read_result(tmp_path / "other.h5")
    with pytest.raises(airfilm.BadInput, match="cannot read"):
        airfilm.read_result(configs / "femto-flying.yaml")


def test_the_command_has_its_exit_statuses_and_stops_on_ctrl_c(configs):
    assert subprocess.run([*COMMAND, "run", "missing.yaml"], capture_output=True).returncode == 2
    slow = ["run", configs / "femto-flying.yaml", "--set", "solver.method=adi", "--backend", "cpu"]
    with subprocess.Popen([*COMMAND, *slow], stderr=subprocess.PIPE) as process:
        assert b"running on" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT


def transient(configs, **block):
    return airfilm.Case(configs / "femto-modes.yaml", {"grid.nodes": [49, 41], "analysis": None, "transient": block})


def test_runs_a_transient(configs, device):
    result = airfilm.run(transient(configs, duration="1 us", step="0.1 us"), device=device)
    history = result.to_xarray("transient")
    assert history.sizes["time"] == 11
    np.testing.assert_allclose(history.height, result["height"], rtol=1e-4)


def test_a_crash_keeps_its_history(configs):
    with pytest.raises(airfilm.Incomplete, match="crashed") as raised:
        airfilm.run(transient(configs, duration="5 us", velocity={"z": "-1 m/s"}), device="cpu")
    assert raised.value.result["transient/min_gap"][-1] < raised.value.result["min_gap"] / 2


def test_ctrl_c_leaves_a_transient_that_can_go_on(configs, tmp_path):
    case, path = transient(configs, duration="100 ms", step="0.1 us"), tmp_path / "long.h5"
    ends = []
    for resume in (False, True):
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            airfilm.run(case, path, device="cpu", threads=1, resume=resume)
        ends.append(airfilm.read_result(path)["transient/time"][-1])
    assert 0 < ends[0] < ends[1]


def test_runs_a_study_and_keeps_it_if_a_case_fails(pad, device):
    case = airfilm.Case(pad)
    solver = airfilm.Solver(device)
    result = airfilm.run(pad | {"sweep": {"disk.speed": ["5 m/s", "20 m/s"]}}, device=device)
    expected = [solver.solve(case.replace({"disk.speed": speed})).load for speed in (5, 20)]
    np.testing.assert_allclose(result.to_xarray()["load"], expected, rtol=1e-5)

    with pytest.raises(airfilm.Incomplete) as raised:
        airfilm.run(pad | {"sweep": {"attitude.height": ["100 nm", "-10 nm"]}}, device=device)
    assert list(np.isnan(raised.value.result["load"])) == [False, True]


def test_a_study_may_give_a_needed_key_only_in_its_sweep(pad):
    pad |= {"disk": {"rotation": "5400 rpm"}, "sweep": {"disk.radius": ["15 mm", "30 mm"]}}
    inner, outer = airfilm.run(pad, device="cpu")["load"]
    assert 0 < inner < outer
