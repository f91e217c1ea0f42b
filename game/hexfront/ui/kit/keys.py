"""The table of key bindings. It also gives buttons their words, and the help screen its rows."""

from collections.abc import Iterable
from dataclasses import dataclass

_KEY_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "minus": "−", "plus": "+"}
_KEY_NAMES |= {"left": "←", "right": "→", "up": "↑", "down": "↓", "comma": "<", "period": ">"}
_KEY_NAMES |= {"bracketleft": "[", "bracketright": "]"}


@dataclass(frozen=True)
class Binding:
    action: str
    keys: tuple[str, ...]
    """Such as `e`, `f1`, `enter` or `ctrl+shift+z`."""
    label: str
    """On its button."""
    help: str
    """Its row on the help screen. Bindings with the same words share a row."""
    group: str
    repeats: bool = False
    """Whether holding the key repeats it."""

    @property
    def key_name(self) -> str:
        return key_name(self.keys[0]) if self.keys else ""


def key_name(key: str) -> str:
    return "+".join(_KEY_NAMES.get(part, part.capitalize()) for part in key.split("+"))


STEP_BACK, STEP_ON = ("comma", "less"), ("period", "greater")
"""They are shown as < and >, so typing those must work too."""

_DIRECTIONS = ("left", "up", "down", "right")

GENERAL = (
    Binding("back", ("escape",), "Back", "Cancel, or open the menu", "General"),
    Binding("help", ("f1",), "Help", "This help", "General"),
    Binding("full_screen", ("f11", "alt+enter"), "Full screen", "Full screen", "General"),
)

BOARD = (
    *(
        Binding(f"cursor_{way}", (way,), "", "Move the cursor", "Board", True)
        for way in _DIRECTIONS
    ),
    *(Binding(f"pan_{way}", (f"shift+{way}",), "", "Pan", "Board", True) for way in _DIRECTIONS),
    Binding("zoom_in", ("plus",), "+", "Zoom in, out", "Board", True),
    Binding("zoom_out", ("minus",), "−", "Zoom in, out", "Board", True),
    Binding("fit", ("f",), "Fit", "Show the whole map", "Board"),
    Binding("speed", ("a",), "Speed", "Animation speed", "Board"),
    Binding("menu", ("f10",), "Menu", "Menu", "General"),
    Binding("objective", ("o",), "Briefing", "Briefing and objective", "General"),
    Binding("guide", ("u",), "Units", "Unit guide", "General"),
    Binding("log", ("l",), "Log", "Log of the last turns", "General"),
)

BATTLE = (
    Binding("pick", ("enter", "space"), "", "Select, move, confirm", "Orders"),
    Binding("next_unit", ("n", "tab"), "Next unit", "Next ready unit", "Orders"),
    Binding("previous_unit", ("shift+n", "shift+tab"), "", "Previous ready unit", "Orders"),
    Binding("next_target", ("x",), "Target", "Aim at the next target", "Orders"),
    Binding("next_site", ("b",), "Build", "Build at the next site", "Orders"),
    Binding("danger", ("d",), "Danger", "Danger overlay", "Orders"),
    Binding("undo", ("z", "ctrl+z"), "Undo", "Undo", "Orders"),
    Binding("redo", ("y", "ctrl+y", "ctrl+shift+z"), "Redo", "Redo", "Orders"),
    Binding("end_turn", ("e",), "End turn", "End the turn", "Orders"),
    Binding("skip", ("s",), "Skip", "Skip to your turn", "Orders"),
    Binding("save", ("ctrl+s",), "Save", "Save", "General"),
)

REPLAY = (
    Binding("play", ("space",), "Play", "Play or pause", "Replay"),
    Binding("step_back", STEP_BACK, "← Step", "Step back, on", "Replay", True),
    Binding("step_on", STEP_ON, "Step →", "Step back, on", "Replay", True),
    Binding("turn_back", ("pageup",), "« Turn", "A turn back, on", "Replay", True),
    Binding("turn_on", ("pagedown",), "Turn »", "A turn back, on", "Replay", True),
    Binding("to_start", ("home",), "Start", "To the start, the end", "Replay"),
    Binding("to_end", ("end",), "End", "To the start, the end", "Replay"),
    Binding("viewpoint", ("v",), "View", "Whose view of the fog", "Replay"),
    Binding("take_over", ("enter",), "Take over", "Play on from here", "Replay"),
)


def key_for(action: str, bindings: Iterable[Binding] = (*GENERAL, *BOARD, *BATTLE, *REPLAY)) -> str:
    """The name of an action's key, for a sentence or a button that mentions it."""
    return {each.action: each for each in bindings}[action].key_name
