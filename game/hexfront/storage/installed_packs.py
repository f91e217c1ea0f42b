"""Where an installed pack ends, so that its maps play alike whatever lies round it."""

import os
from pathlib import Path

MANIFEST = "hexpack.toml"
INCLUDED_RULES = "included/rules"
"""In a pack: those of its maker's own rule sets that its maps ask for by name."""


def packs_around(folder: Path) -> list[Path]:
    """The folders of the packs that this one is or lies in, the nearest first."""
    folder = Path(os.path.normpath(folder))
    return [each for each in (folder, *folder.parents) if os.path.lexists(each / MANIFEST)]


def included_rules(map_file: Path) -> list[Path]:
    """The folders in which its packs may have rule sets."""
    return [pack / INCLUDED_RULES for pack in packs_around(map_file.parent)]
