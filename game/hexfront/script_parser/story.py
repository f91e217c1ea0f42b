"""The story between a campaign's battles: a line of dialogue on each line.

Holt (red tank): We cross at dawn.
[flag alarm] Okoro: They know that we are coming.
"""

import re

_LINE = re.compile(r"(?:\[([^\]]*)\])?\s*(.*)")


def split_story(text: str) -> list[tuple[str, str]]:
    """Each line's condition, if any, and the effect that says it."""
    lines = (_LINE.match(line.strip()) for line in text.split("\n"))
    return [((line[1] or "").strip(), f"say {line[2]}") for line in lines if line and line[2]]
