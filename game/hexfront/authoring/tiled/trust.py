"""Whether a Tiled project is safe to open. Tiled runs a project's commands and its extensions."""

import json
from pathlib import Path

from hexfront.authoring.tiled.kit import BUNDLED_KIT, EXTENSION, FORMER_ARGUMENTS, PROJECT


def is_harmless(project: Path) -> bool:
    """Whether it can run nothing but what the kit does. One that came with a map may not be."""
    try:
        written = json.loads(project.read_bytes())
        folder = project.parent / written.get("extensionsPath", EXTENSION.parent.name)
        # Tiled looks in that folder, and in each folder in it.
        files = (
            (*folder.glob("*"), *folder.glob("*/*")) if written.get("extensionsPath") != "" else ()
        )
        scripts = [each for each in files if each.suffix.casefold() in (".js", ".mjs")]
        ours = (BUNDLED_KIT / EXTENSION).read_bytes()
        foreign = any(not each.is_file() or each.read_bytes() != ours for each in scripts)
        return not foreign and _commands(project) <= _commands(BUNDLED_KIT / PROJECT)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def has_the_kits_keys(project: Path) -> bool:
    """For a project that is harmless."""
    return _commands(project) == _commands(BUNDLED_KIT / PROJECT)


def _commands(project: Path) -> set[tuple[str, str]]:
    listed = json.loads(project.read_bytes()).get("commands", [])
    return {(e["command"], FORMER_ARGUMENTS.get(e["arguments"], e["arguments"])) for e in listed}
