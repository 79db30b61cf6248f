import gc
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import airfilm

# Line relaxation alone takes minutes for this.
ENDLESS = {"grid.nodes": [600, 600], "solver.method": "adi", "solver.tolerance": 1e-11}


def test_a_dict_and_its_file_are_one_case(pad, tmp_path):
    pad["grid"]["nodes"] = np.array([33, 21])
    pad["slider"]["points_of_interest"] = [{"name": 'é: "#1" \\ 😀', "at": ("0.9 mm", "0.4 mm")}]
    case = airfilm.Case(pad, {"disk.skew": "5 deg"})
    path = tmp_path / "pad.yaml"
    path.write_text(case.to_yaml(), encoding="utf-8")
    assert airfilm.Case(path).to_yaml() == case.to_yaml()
    assert case["disk.skew"] == pytest.approx(np.radians(5))
    assert airfilm.Solver("cpu").solve(case).summary["points_of_interest"][0]["name"] == 'é: "#1" \\ 😀'


def test_replace_leaves_the_case_as_it_was(pad):
    case = airfilm.Case(pad)
    assert (case.replace({"disk.speed": 12})["disk.speed"], case["disk.speed"]) == (12, 10)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [({"disk.sped": "1 m/s"}, "speed"), ({"disk.speed": 12}, "unit"), ({"disk.speed": {1}}, "cannot hold a set")],
)
def test_refuses_a_bad_case(pad, overrides, words):
    with pytest.raises(airfilm.BadInput, match=words):
        airfilm.Case(pad, overrides)


def test_warns_of_a_key_in_a_dict_that_has_no_effect(pad):
    with pytest.warns(UserWarning, match="no recess names the etch"):
        airfilm.Case(pad, {"slider.etches": {"deep": "1 um"}})


def test_reads_a_cmlair_folder_and_warns_of_its_notes(configs):
    with pytest.warns(UserWarning):
        assert airfilm.Case(configs.parent / "tests/io/cml/walled")["slider.length"] > 0


def test_maps_integrate_to_the_load(pad, device):
    solver = airfilm.Solver(device)
    solution = solver.solve(airfilm.Case(pad, {"grid.nodes": [129, 81]}))
    gauge = solver.maps()["pressure"] - 101325
    assert solution.summary["backend"] == device
    assert np.trapezoid(np.trapezoid(gauge, solution.x), solution.y) == pytest.approx(solution.summary["load"], 2e-3)


def test_names_a_device_that_it_cannot_use(monkeypatch):
    with pytest.raises(airfilm.SystemFailure, match="CUDA"):
        airfilm.Solver("cuda:999")
    monkeypatch.setenv("AIRFILM_DEVICE", "abacus")
    with pytest.raises(airfilm.BadInput, match="AIRFILM_DEVICE"):
        airfilm.Solver()


def test_progress_cancels_with_its_own_exception(pad, device):
    solver, case, steps = airfilm.Solver(device), airfilm.Case(pad), []
    with pytest.raises(ZeroDivisionError):
        solver.solve(case, lambda step: 1 / 0)
    with pytest.raises(airfilm.BadInput, match="already in use"):
        solver.solve(case, lambda step: solver.maps())
    solver.solve(case, steps.append)
    assert steps[-1].nodes == [33, 21]


@pytest.mark.parametrize("solve", [airfilm.Solver("cpu").solve, lambda case: airfilm.run(case, device="cpu")])
def test_releases_the_gil_and_honours_ctrl_c(configs, solve):
    # The timer's thread needs the GIL to send the signal.
    case = airfilm.Case(configs / "femto-flying.yaml", ENDLESS)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        solve(case)


def test_solvers_run_on_several_threads(pad, device):
    def load(speed):
        return airfilm.Solver(device, threads=1).solve(airfilm.Case(pad).replace({"disk.speed": speed})).load

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(load, range(5, 13))) == list(map(load, range(5, 13)))


def film_of(pad, device):
    return airfilm.FilmSolver(airfilm.Case(pad), np.linspace(0, 1e-3, 33), np.linspace(0, 0.8e-3, 21), device)


def test_a_gap_field_acts_as_a_height(pad, arrays):
    film, raised = film_of(pad, arrays.device), film_of(pad, arrays.device)
    film.set_gap(arrays.put(np.full((21, 40), 20e-9))[:, :33])
    raised.set_attitude(120e-9, 100e-6)
    assert film.solve_steady().film.normal == pytest.approx(raised.solve_steady().film.normal)
    assert film.stiffness()[0][0] == pytest.approx(raised.stiffness()[0][0], 1e-4)


def test_a_film_steps_and_shows_its_pressure_without_a_copy(pad, device):
    film = film_of(pad, device)
    steady = film.solve_steady()
    view = film.pressure if device == "cpu" else pytest.importorskip("cupy").from_dlpack(film.pressure)
    film.set_gap(np.full((21, 33), -5e-9))
    squeezed = film.try_step(1e-7)
    film.accept_step()
    assert squeezed.film.normal > steady.film.normal
    assert film.time == 1e-7
    pressure = film.copy_pressure()
    del film
    gc.collect()
    assert view.tolist() == pressure.tolist()
    assert pressure.max() == pytest.approx(squeezed.max_pressure)


def test_a_film_waits_for_the_stream_that_fills_its_gap(pad, gpu_arrays):
    film = film_of(pad, "cuda")
    gap, ballast = gpu_arrays.put(np.full((21, 33), 1e-8)), gpu_arrays.put(np.zeros((2048, 2048)))
    with gpu_arrays.new_stream():
        for factor in (2, 3, 4):
            film.set_gap(np.full((21, 33), factor * 1e-8))
            expected = film.solve_steady().film.normal
            for _ in range(20):
                ballast @ ballast
            film.set_gap(gap * factor)
            assert film.solve_steady().film.normal == pytest.approx(expected, 1e-5)


@pytest.mark.parametrize(
    ("gap", "words"),
    [(np.zeros((33, 21)), r"\(21, 33\)"), (np.zeros((33, 21)).T, "row by row"), (np.zeros((21, 33), "f"), "float64")],
)
def test_a_film_refuses_a_bad_gap(pad, gap, words):
    with pytest.raises(airfilm.BadInput, match=words):
        film_of(pad, "cpu").set_gap(gap)
