import contextlib
from pathlib import Path

import numpy as np
import pytest

import airfilm


@pytest.fixture
def configs():
    return Path(__file__).resolve().parents[2] / "configs"


@pytest.fixture
def pad():
    """A small case, as a dict."""
    return {
        "slider": {"length": "1 mm", "width": "0.8 mm"},
        "disk": {"speed": "10 m/s"},
        "attitude": {"height": "100 nm", "pitch": "100 µrad"},
        "grid": {"nodes": [33, 21]},
    }


def require_gpu():
    try:
        airfilm.Solver("cuda")
    except airfilm.SystemFailure as failure:
        pytest.skip(str(failure))


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda":
        require_gpu()
    return request.param


class Arrays:
    """Moves NumPy arrays to one library on one device, and back."""

    def __init__(self, name, device):
        if device == "cuda":
            require_gpu()
        self.name, self.device, self.module = name, device, pytest.importorskip(name)

    def put(self, array):
        return self.module.asarray(array, **({"device": self.device} if self.name == "torch" else {}))

    def get(self, array):
        return np.asarray(array.get() if self.name == "cupy" else array.cpu() if self.name == "torch" else array)

    @contextlib.contextmanager
    def new_stream(self):
        """A stream that the default one does not wait for."""
        cuda = self.module.cuda
        if self.name == "cupy":
            cuda.Device().synchronize()
            context = cuda.Stream(non_blocking=True)
        else:
            cuda.synchronize()
            context = cuda.stream(cuda.Stream())
        with context:
            yield


ON_GPU = [("cupy", "cuda"), ("torch", "cuda")]


@pytest.fixture(params=[("numpy", "cpu"), ("torch", "cpu"), *ON_GPU], ids="-".join)
def arrays(request):
    return Arrays(*request.param)


@pytest.fixture(params=ON_GPU, ids="-".join)
def gpu_arrays(request):
    return Arrays(*request.param)
