"""`game/run.py` in a tiny checkout, with real environments and a stand-in for pip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-ins are POSIX programs.")

LAUNCHER = Path(__file__).parent.parent / "game" / "run.py"
# It links the sources as hatchling does: by their full path, in UTF-8.
PIP = """
import os, pathlib, sys, sysconfig
if "install" in sys.argv:
    if os.environ.get("OFFLINE"):
        sys.exit("no network")
    link = pathlib.Path(sysconfig.get_path("purelib"), "_editable_impl_hexfront.pth")
    link.write_text(os.path.abspath("game"), "utf-8")
    print("pip installed it")
"""
TOO_NEW = """
import os, sys
if sys.prefix == sys.base_prefix and not os.environ.get("OLDER"):
    sys.version_info = (3, 14, 0)
"""


class Checkout:
    def __init__(self, folder):
        self.root, self.modules, self.programs = folder / "José", folder / "lib", folder / "bin"
        self.environment = self.root / ".venv"
        for each in (self.root / "game", self.modules, self.programs):
            each.mkdir(parents=True)
        shutil.copy(LAUNCHER, self.root / "game")
        (self.root / "pyproject.toml").touch()
        (self.root / "game/hexfront.py").write_text("import sys; print('played', *sys.argv[1:])")
        (self.modules / "pip.py").write_text(PIP)
        (self.modules / "ensurepip.py").write_text("raise SystemExit(1)")

    def run(self, **settings):
        settings |= {"PYTHONPATH": str(self.modules), "PATH": str(self.programs)}
        command = [sys._base_executable, self.root / "game/run.py", "list", "a b"]
        return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)

    def plays(self, **settings):
        """Returns whether it had to install first."""
        run = self.run(**settings)
        assert (run.returncode, run.stdout) == (0, "played list a b\n"), run.stderr
        return "pip installed it" in run.stderr

    def refusal(self, **settings):
        run = self.run(**settings)
        assert (run.returncode, run.stdout) == (1, "") and "Traceback" not in run.stderr
        return run.stderr


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_it_installs_once_and_again_when_the_project_changes(checkout):
    assert checkout.plays() and not checkout.plays()
    (checkout.root / "pyproject.toml").write_text("# a new library")
    assert checkout.plays()


def test_it_recovers_from_a_first_run_without_pip_or_a_network(checkout):
    (checkout.modules / "pip.py").write_text("raise SystemExit(1)")
    assert "apt install python3-venv" in checkout.refusal()
    (checkout.modules / "pip.py").write_text(PIP)
    assert "no network" in checkout.refusal(OFFLINE="1")
    assert checkout.plays()


@pytest.mark.parametrize("old_python", ["replaced", "removed"])
def test_it_sets_up_afresh_after_python_is_upgraded(checkout, old_python):
    checkout.plays()
    if old_python == "replaced":
        (libraries,) = checkout.environment.glob("lib/python3*")
        libraries.rename(libraries.with_name("python3.10"))
    else:
        (checkout.environment / "bin/python").unlink()
        (checkout.environment / "bin/python").symlink_to("gone")
    assert checkout.plays()


def test_it_never_clears_an_environment_that_someone_else_made(checkout):
    (checkout.environment / "bin").mkdir(parents=True)
    (checkout.environment / "bin/python").symlink_to("gone")
    assert "Rename or delete that folder" in checkout.refusal()
    assert (checkout.environment / "bin/python").is_symlink()


@pytest.mark.skipif(not Path("/usr/share/i18n").exists(), reason="It needs Debian's locales.")
def test_a_folder_with_an_accent_works_under_a_western_windows_encoding(checkout, tmp_path):
    subprocess.run(["localedef", "-i", "en_US", "-f", "CP1252", tmp_path / "western"], check=True)
    assert checkout.plays(LOCPATH=str(tmp_path), LC_ALL="western")


def test_python_for_arm_windows_names_the_remedy(checkout):
    pretence = "import sysconfig; sysconfig.get_platform = lambda: 'win-arm64'"
    (checkout.modules / "sitecustomize.py").write_text(pretence)
    assert "x64 build of Python" in checkout.refusal()


@pytest.mark.parametrize("program", ["python3.12", "py"])
def test_too_new_a_python_names_the_remedy_and_then_finds_another(checkout, program):
    (checkout.modules / "sitecustomize.py").write_text(TOO_NEW)
    assert "this is 3.14. Install Python 3.13" in checkout.refusal()
    wants_a_version = '[ "$1" = -3.12 ] || exit 1; shift' if program == "py" else ""
    (checkout.programs / program).write_text(
        f'#!/bin/sh\n{wants_a_version}\nOLDER=1 exec "{sys._base_executable}" "$@"'
    )
    (checkout.programs / program).chmod(0o755)
    assert checkout.plays()
