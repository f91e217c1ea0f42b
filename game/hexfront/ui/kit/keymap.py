"""Which keys and buttons ask for each action just now, and what to call them in a prompt."""

import re
from collections.abc import Mapping, Sequence

from hexfront.text.translation import tr
from hexfront.ui.kit.keys import BINDINGS, CONTEXTS, PAD

_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "minus": "−", "plus": "+"}
_NAMES |= {"left": "←", "right": "→", "up": "↑", "down": "↓", "comma": "<", "period": ">"}
_NAMES |= {"bracketleft": "[", "bracketright": "]"}
_BUTTONS = {"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"}
_BUTTONS |= {"leftstick": "LS", "rightstick": "RS", "back": "Select"}
_MENTION = re.compile(r"\{key (\w+)\}")


class Keymap:
    """The keys and buttons in use, with the player's own choices."""

    def __init__(self) -> None:
        self.chosen: dict[str, tuple[str, ...]] = {}
        """By action, in place of its usual keys and buttons."""
        self.on_pad = False
        """Whether a controller was used last, so that prompts name its buttons."""

    def choose(self, chosen: Mapping[str, Sequence[str]]) -> None:
        self.chosen = {
            action: tuple(key.lower().replace(" ", "") for key in keys)
            for action, keys in chosen.items()
        }

    def keys_of(self, action: str) -> tuple[str, ...]:
        return self.chosen.get(action, usual_keys(action))

    def rebound(self, action: str, key: str) -> dict[str, tuple[str, ...]]:
        """The choices, with this key for the action. Those of the other device stay."""
        kept = (each for each in self.keys_of(action) if is_button(each) != is_button(key))
        return self.chosen | {action: (key, *kept)}

    def conflicts(self, action: str) -> list[str]:
        """The actions that share a screen and a key with it. Those that always have take turns."""
        beside = (b.action for each in CONTEXTS.values() if BINDINGS[action] in each for b in each)
        return [
            other
            for other in dict.fromkeys(beside)
            if other != action
            and {*self.keys_of(action)} & {*self.keys_of(other)}
            != {*self.keys_of(action)} & {*self.keys_of(other)} & _shared(action, other)
        ]


KEYMAP = Keymap()
"""That of the one window."""


def usual_keys(action: str) -> tuple[str, ...]:
    buttons = (f"pad_{button}" for button, actions in PAD.items() if action in actions)
    return (*BINDINGS[action].keys, *buttons)


def is_button(key: str) -> bool:
    return key.startswith("pad_")


def actions_of(key: str) -> set[str]:
    """All that a key can mean. The screen takes the one that fits the moment."""
    return {action for action in BINDINGS if key in KEYMAP.keys_of(action)}


def key_for(action: str, on_pad: bool | None = None) -> str:
    """The name of an action's key, on the device in use unless one is given. Empty for none."""
    on_pad = KEYMAP.on_pad if on_pad is None else on_pad
    return next((_name(key) for key in KEYMAP.keys_of(action) if is_button(key) == on_pad), "")


def with_keys(text: str) -> str:
    """A map's text, with the present key in place of each `{key undo}`."""

    def named(found: re.Match[str]) -> str:
        action = found[1]
        return key_for(action) or tr(BINDINGS[action].label) if action in BINDINGS else found[0]

    return _MENTION.sub(named, text)


def _shared(one: str, other: str) -> set[str]:
    return {*usual_keys(one)} & {*usual_keys(other)}


def _name(key: str) -> str:
    if not is_button(key):
        return "+".join(_NAMES.get(part, part.capitalize()) for part in key.split("+"))
    button = key.removeprefix("pad_")
    stick, _, way = button.rpartition("_")
    return f"({'RS ' * bool(stick)}{_BUTTONS.get(way) or _name(way)})"
