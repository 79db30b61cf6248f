import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def airfilm():
    """Runs the program that $AIRFILM names, on the CPU, and checks its exit status."""

    def run(*arguments, status=0):
        command = [os.environ["AIRFILM"], *map(str, arguments)]
        environment = os.environ | {"AIRFILM_DEVICE": "cpu"}
        ran = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
        assert ran.returncode == status, ran.stderr
        return ran

    return run


@pytest.fixture(scope="session")
def solved(airfilm, tmp_path_factory):
    """Runs a case with overrides, and gives the result's path."""

    def run(case, *overrides, name="result.h5", status=0):
        path = tmp_path_factory.mktemp("result") / name
        airfilm("run", case, "-o", path, *(f"--set={each}" for each in overrides), status=status)
        return path

    return run
