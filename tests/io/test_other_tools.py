"""Results in h5py, xarray and VTK, and case files under their JSON Schema."""

import json
from pathlib import Path

import h5py
import jsonschema
import numpy as np
import pytest
import xarray
import yaml
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXdmf2 import vtkXdmfReader

CONFIGS = sorted(Path("configs").glob("*.yaml"))


@pytest.fixture(scope="module")
def steady(solved):
    return solved("configs/walled.yaml", "grid.nodes=[65, 41]", name="R&D <1> µ.h5")


def test_xarray_finds_coordinates_and_units(steady):
    with xarray.open_dataset(steady) as result:
        assert result.pressure.sizes == {"y": 41, "x": 65}
        assert (result.x[-1], result.y[-1]) == (850e-6, 700e-6)
        assert result.pressure.attrs["units"] == "Pa"
        assert result.force_normal.sel(force="film") == pytest.approx(2.5 * 9.80665e-3)
        assert result.point_x.sel(point="transducer") == 830e-6


def test_h5py_reads_the_case_and_a_pressure_that_carries_the_load(steady):
    with h5py.File(steady) as result:
        assert yaml.safe_load(result.attrs["case"])["disk"]["rotation"] == "7200 rpm"
        gauge = result["pressure"][:] - 101325
        load = np.trapezoid(np.trapezoid(gauge, result["x"][:]), result["y"][:])
        assert load == pytest.approx(result["load"][()], rel=0.03)


def test_vtk_reads_each_map_through_the_xdmf_file(steady):
    reader = vtkXdmfReader(file_name=str(steady.with_suffix(".xdmf")))
    reader.Update()
    mesh = reader.GetOutputDataObject(0)
    assert mesh.GetDimensions() == (65, 41, 1)
    with h5py.File(steady) as result:
        np.testing.assert_array_equal(vtk_to_numpy(mesh.GetXCoordinates()), result["x"])
        np.testing.assert_array_equal(vtk_to_numpy(mesh.GetYCoordinates()), result["y"])
        for name in ["pressure", "gap", "flow_x", "flow_y", "stress_shear_x", "stress_shear_y"]:
            np.testing.assert_array_equal(vtk_to_numpy(mesh.GetPointData().GetArray(name)), result[name][:].ravel())


def test_vtk_reads_a_transients_snapshots_as_a_series_in_time(solved):
    run = (
        "transient={duration: 8 ns, step: 1 ns, snapshots: [2 ns, 5 ns], flutter: {amplitude: 9 nm, frequency: 9 MHz}}"
    )
    path = solved("configs/wide-wedge.yaml", "grid.nodes=[17, 5]", run)
    reader = vtkXdmfReader(file_name=str(path.with_suffix(".xdmf")))
    with xarray.open_dataset(path, group="transient") as stored:
        assert stored.snapshot_time.values == pytest.approx([2e-9, 5e-9, 8e-9], rel=1e-9, abs=0)
        for time in stored.snapshot_time.values:
            reader.UpdateTimeStep(time)
            maps = reader.GetOutputDataObject(0).GetPointData()
            for name in ["pressure", "gap"]:
                expected = stored[name].sel(snapshot_time=time).values.ravel()
                np.testing.assert_array_equal(vtk_to_numpy(maps.GetArray(name)), expected)


@pytest.fixture(scope="module")
def schema(airfilm):
    document = json.loads(airfilm("schema").stdout)
    validator = jsonschema.validators.validator_for(document)
    validator.check_schema(document)
    return validator(document)


@pytest.mark.parametrize("path", [*CONFIGS, Path("tests/io/data/every-key.yaml")], ids=lambda path: path.stem)
def test_the_schema_takes_each_example(schema, path):
    schema.validate(yaml.safe_load(path.read_text()))


def test_the_schema_takes_the_starter_case(airfilm, schema):
    schema.validate(yaml.safe_load(airfilm("init", "-").stdout))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("crown:", "crwon:"), ("850 um", "850"), ("  width: 700 um\n", ""), ("[15, 40]", "[15, 40, 0]")],
)
def test_the_schema_and_the_parser_refuse_the_same_slips(airfilm, schema, tmp_path, right, wrong):
    text = Path("configs/walled.yaml").read_text().replace(right, wrong)
    assert not schema.is_valid(yaml.safe_load(text))
    (tmp_path / "case.yaml").write_text(text)
    airfilm("run", tmp_path / "case.yaml", status=2)
