"""The names of things as they are shown."""

from hexfront.rules.scenario import SIDE_NAMES


def title(name: str) -> str:
    """A kind, terrain or player as it is shown."""
    words = name.replace("_", " ")
    return "HQ" if name == "hq" else words[:1].upper() + words[1:]


def noun(name: str) -> str:
    """The same within a sentence."""
    return "HQ" if name == "hq" else name.replace("_", " ")


def side_title(side: int | None) -> str:
    return "Neutral" if side is None else title(SIDE_NAMES[side])
