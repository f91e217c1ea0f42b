"""Rule-set files, which state only what differs from the standard."""

from pathlib import Path

from hexfront.formats.checked import convert, overlay, read_toml
from hexfront.paths import ASSETS
from hexfront.rules.ruleset import RuleSet


def load_rules(name: str | Path = "standard") -> RuleSet:
    """A rule set by name, or from a `.toml` file. Raises BadFile."""
    path = Path(name) if str(name).endswith(".toml") else ASSETS / "rules" / f"{name}.toml"
    standard = read_toml(ASSETS / "rules" / "standard.toml")
    return convert(overlay(standard, {"name": path.stem} | read_toml(path)), RuleSet, str(path))
