"""Runs whatever a case describes, and reads result files."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from airfilm import _core
from airfilm.case import Case, FilePath
from airfilm.errors import BadInput, NoAnswer

if TYPE_CHECKING:
    import xarray
    from numpy.typing import NDArray

# What HDF5 needs to tie a dataset to its axes.
_BOOKKEEPING = {"CLASS", "DIMENSION_LIST", "NAME", "REFERENCE_LIST"}


class _Variable(NamedTuple):
    dims: tuple[str, ...]
    values: NDArray[Any]
    attrs: dict[str, Any]


class Result(Mapping[str, "NDArray[Any]"]):
    """A result file's datasets as NumPy arrays, by name: result["pressure"]."""

    def __init__(self, variables: dict[str, _Variable], attrs: dict[str, Any]) -> None:
        self._variables = variables
        self.attrs = attrs
        """The file's attributes, such as "case" and "device"."""
        self.summary: dict[str, Any] = {}
        """After `run`, what `airfilm run --json` prints."""

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._variables[name].values

    def __iter__(self) -> Iterator[str]:
        return iter(self._variables)

    def __len__(self) -> int:
        return len(self._variables)

    def to_xarray(self, group: str = "") -> xarray.Dataset:
        """The datasets at the top of the file, or in one group, with their axes and units. It shares their memory."""
        import xarray

        parts = ((name.rpartition("/"), variable) for name, variable in self._variables.items())
        chosen = {name: tuple(variable) for (parent, _, name), variable in parts if parent == group}
        if not chosen:
            raise BadInput(f"the result has no group {group!r}")
        return xarray.Dataset(chosen, attrs=self.attrs)


class Incomplete(NoAnswer):
    """A transient crashed, or some of a study's cases failed. `result` holds all that the run did find."""

    def __init__(self, message: str, result: Result | None = None) -> None:
        super().__init__(message)
        self.result = result


def _attributes(item: Any) -> dict[str, Any]:
    wanted = {name: item.attrs[name] for name in item.attrs if name not in _BOOKKEEPING}
    return {name: value.decode() if isinstance(value, bytes) else value for name, value in wanted.items()}


def _variable(dataset: Any) -> _Variable:
    import h5py
    import numpy

    def axis_name(axis: int) -> str:
        scales = dataset.dims[axis].values()
        name: str = os.path.basename((scales[0] if scales else dataset).name)
        return name if scales or dataset.is_scale else f"{name}_axis_{axis}"

    values = dataset.asstr()[()] if h5py.check_string_dtype(dataset.dtype) else dataset[()]
    return _Variable(tuple(map(axis_name, range(dataset.ndim))), numpy.asarray(values), _attributes(dataset))


def read_result(path: FilePath) -> Result:
    """Reads a whole result file into memory."""
    import h5py

    variables = {}

    def keep(name: str, item: Any) -> None:
        if isinstance(item, h5py.Dataset):
            variables[name] = _variable(item)

    try:
        with h5py.File(path, "r") as file:
            attrs = _attributes(file)
            if not str(attrs.get("format")).startswith("airfilm"):
                raise BadInput(f"{path} is an HDF5 file, but not a result of airfilm")
            if str(attrs.get("format_version")) != str(_core.result_format_version):
                raise BadInput(f"{path} has the format version {attrs.get('format_version')}; use a later airfilm")
            file.visititems(keep)
    except (OSError, KeyError, RuntimeError) as error:
        raise BadInput(f"cannot read {path}: {error}") from error
    return Result(variables, attrs)


def run(
    case: Case | FilePath | Mapping[str, Any],
    output: FilePath | None = None,
    *,
    device: str | None = None,
    threads: int = 0,
    resume: bool = False,
) -> Result:
    """Does what `airfilm run` does: a steady solve, a transient or a study. With `output`, the result file stays."""
    checked = case if isinstance(case, Case) else Case(case)
    if resume and output is None:
        raise BadInput("resume needs the output of the earlier run")
    with tempfile.TemporaryDirectory(prefix="airfilm-") as folder:
        path = os.path.join(folder, "result.h5") if output is None else output
        summary, shortfall = _core.run(checked._case, path, device or "", threads, resume)
        result = read_result(path)
    result.summary = json.loads(summary)
    if shortfall:
        raise Incomplete(shortfall if output else shortfall.replace(str(path), "this error's result"), result)
    return result
