"""Every example in the README and in docs/ is run here, or is quoted from a file that is compiled.

Of the shell's lines, those that build, install or time airfilm are left to .ci/ and bench/.
"""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import h5py
import pytest
import yaml

import airfilm

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
COMPILED = {
    "cpp": ("*.cpp", "*.hpp", "*.cu"),
    "cuda": ("*.cu",),
    "c": ("*.c",),
    "fortran": ("*.f90",),
    "cmake": ("CMakeLists.txt",),
}
COMMAND = re.compile(r"(mpirun .* )?(build/bin/)?airfilm ")


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def each_block(*languages):
    found = [(page, language, block) for page in PAGES for language in languages for block in blocks(page, language)]
    return [pytest.param(language, block, id=f"{page.name}-{language}") for page, language, block in found]


def words(code):
    return " ".join(code.split())


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [line.strip() for line in lines]


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A reader's folder: the files that the pages take for granted, and configs/ on small grids and for short times."""
    folder = tmp_path_factory.mktemp("reader")
    shutil.copytree(ROOT / "configs", folder / "configs")
    for path in folder.glob("configs/*.yaml"):
        path.write_text(
            re.sub(r"nodes: \[\d{3,}, \d{3,}\]", "nodes: [65, 65]", path.read_text()).replace(" 3 ms", " 30 us")
        )
    shutil.copytree(ROOT / "tests/io/cml/walled", folder / "my-slider")
    airfilm.run(folder / "configs/femto-flying.yaml", folder / "flying.h5")
    shutil.copy(folder / "flying.h5", folder / "result.h5")
    (folder / "build").mkdir()
    (folder / "build/bin").symlink_to(Path(os.environ["AIRFILM"]).parent)
    return folder


def test_each_language_is_known():
    known = {*COMPILED, "python", "sh", "yaml", "text", "json", "math"}
    for page in PAGES:
        assert set(re.findall(r"^ *```(\S+)", page.read_text(encoding="utf-8"), re.MULTILINE)) <= known, page


@pytest.mark.parametrize(("language", "block"), each_block(*COMPILED))
def test_code_is_quoted_from_a_compiled_file(language, block):
    folders = (ROOT / "examples", ROOT / "tests")
    sources = [path for folder in folders for pattern in COMPILED[language] for path in folder.rglob(pattern)]
    assert any(words(block) in words(path.read_text(encoding="utf-8")) for path in sources)


def test_compilers_are_called_as_in_ci():
    checked = (ROOT / ".ci/packages").read_text()
    for page in PAGES:
        assert all(line in checked for line in commands(page) if "pkg-config" in line), page


@pytest.mark.parametrize(("language", "block"), each_block("yaml"))
def test_yaml_is_a_case_or_part_of_one(language, block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("heater.txt").write_text("0 1\n1 0\n")
    Path("track.csv").write_text("0\n1\n0\n")
    with h5py.File("scan.h5", "w") as file:
        file["surface"] = [[0.0, 1.0], [1.0, 0.0]]
    case = yaml.safe_load((ROOT / "configs/femto-modes.yaml").read_text()) | {"analysis": {}}
    for key, value in yaml.safe_load(textwrap.dedent(block)).items():
        case[key] = case["slider"] | value if key == "slider" and "length" not in value else value
    assert airfilm.Case(case)["slider.length"] > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_python_run(page, template, tmp_path):
    shutil.copytree(template, tmp_path, symlinks=True, dirs_exist_ok=True)
    environment = os.environ | {
        "PATH": f"{tmp_path}/build/bin:{os.environ['PATH']}",
        "MPLBACKEND": "agg",
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        "OMPI_MCA_rmaps_base_oversubscribe": "1",
    }
    for line in filter(COMMAND.match, commands(page)):
        subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=tmp_path, env=environment, check=True)
    if not (code := "".join(map(textwrap.dedent, blocks(page, "python")))):
        return
    for library in re.findall(r"import (cupy|torch)", code):
        if importlib.util.find_spec(library) is None:
            pytest.skip(f"the page's Python needs {library}")
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
