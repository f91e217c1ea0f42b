"""The systems that have a download, and where each part of one lies."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = tomllib.loads((HERE / "pins.toml").read_text("utf-8"))
PYTHON_VERSION = "3.13"
OLDEST_MACOS = "13.0"


class System(NamedTuple):
    """What conda-forge and uv call a system."""

    conda: str
    uv: str


SYSTEMS = {
    "linux": System("linux-64", "x86_64-manylinux_2_28"),
    "windows": System("win-64", "x86_64-pc-windows-msvc"),
    "macos": System("osx-arm64", "aarch64-apple-darwin"),
}


@dataclass(frozen=True)
class Layout:
    """A download while it is being built. What lies beside `top` is scratch."""

    system: str
    top: Path

    @property
    def application(self) -> Path:
        """Only macOS has one."""
        return self.top / "Hexfront.app" / "Contents"

    @property
    def python(self) -> Path:
        return (self.application / "Resources" if self.system == "macos" else self.top) / "python"

    @property
    def interpreter(self) -> Path:
        name = "python.exe" if self.system == "windows" else f"bin/python{PYTHON_VERSION}"
        return self.python / name

    @property
    def standard_library(self) -> Path:
        return self.python / ("Lib" if self.system == "windows" else f"lib/python{PYTHON_VERSION}")

    @property
    def libraries(self) -> Path:
        return self.standard_library / "site-packages"

    @property
    def licences(self) -> Path:
        return self.top / "licences"
