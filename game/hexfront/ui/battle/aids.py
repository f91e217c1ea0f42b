"""The help that a person can have in a battle, in words."""

from collections.abc import Collection

from hexfront.session.record import Aid
from hexfront.text.grammar import both
from hexfront.text.translation import tr, tr_noop

AIDING_ACTIONS = "hint", "enemy_plan", "inspect", "delegate"
_NAMES: dict[Aid, str] = {
    "hint": tr_noop("a hint"),
    "enemy_plan": tr_noop("the enemy's plan"),
    "inspector": tr_noop("the AI's reasons"),
    "deputy": tr_noop("your officer's moves"),
    "replay": tr_noop("a second try"),
    "head_start": tr_noop("a head start"),
}


def aids_in_words(aids: Collection[Aid]) -> str:
    """Empty for none."""
    names = [tr(words) for aid, words in _NAMES.items() if aid in aids]
    return tr("Help used: {aids}.", aids=both(names)) if names else ""
