"""Print pip constraints that hold each library at the lowest version that pyproject.toml allows."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
extras = project["project"]["optional-dependencies"]
for_us = "test", "dev", "bundle"
for_users = [each for name in extras if name not in for_us for each in extras[name]]
for requirement in [*project["project"]["dependencies"], *for_users]:
    if ";" in requirement:  # a cap for one system, on a library that has another line
        continue
    lowest = re.match(r"([\w.-]+).*?[>=~]=\s*([\w.]+)", requirement)
    if not lowest:
        sys.exit(f"pyproject.toml gives {requirement} no lowest version.")
    print(f"{lowest[1]}=={lowest[2]}")
