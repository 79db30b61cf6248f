"""What to solve."""

from __future__ import annotations

import copy
import json
import os
import warnings
from collections.abc import Mapping
from typing import Any

from airfilm import _core
from airfilm.errors import BadInput

FilePath = str | os.PathLike[str]


def _as_yaml(value: Any) -> str:
    """JSON is YAML, so the one parser of case files reads dicts too."""

    def plain(item: Any) -> Any:
        if isinstance(item, Mapping):
            return dict(item)
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        if hasattr(item, "tolist"):
            return item.tolist()
        raise BadInput(f"a case cannot hold a {type(item).__name__}")

    return json.dumps(value, ensure_ascii=False, default=plain)


class Case:
    """A checked case, from a YAML file, a folder of CMLAir's files, or a dict with the keys of a case file.

    `overrides` maps dotted keys to values as a file would state them, like the command's --set:
    {"disk.speed": "12 m/s", "grid.nodes": [801, 801]}. None removes a key.
    """

    def __init__(self, source: FilePath | Mapping[str, Any], overrides: Mapping[str, Any] | None = None) -> None:
        settings = [f"{key}={_as_yaml(value)}" for key, value in (overrides or {}).items()]
        if isinstance(source, Mapping):
            self._case, notes = _core.Case.parse(_as_yaml(source), settings)
        else:
            self._case, notes = _core.Case.read(source, settings)
        for note in notes:
            warnings.warn(note, stacklevel=2)

    def __getitem__(self, key: str) -> float | None:
        """The SI value of a key that holds one number, or None if it is left to follow from others."""
        return self._case.get(key)

    def replace(self, values: Mapping[str, float]) -> Case:
        """A copy with other numbers, in SI units: case.replace({"suspension.load": 0.02})."""
        changed = copy.copy(self)
        changed._case = self._case.replaced(list(values.items()))
        return changed

    def to_yaml(self) -> str:
        return self._case.yaml()
