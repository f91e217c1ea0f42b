"""Names for the units that join an army without one."""

from collections.abc import Collection
from itertools import count
from zlib import crc32

from hexfront.rules.script import name_key
from hexfront.text.grammar import english_ordinal

# They suit any kind, since a unit may be refitted. Each has two words, so that a map is unlikely
# to mean one of its own by it.
NICKNAMES = (
    *("Bad Penny", "Long Odds", "Last Word", "Old Boots", "Black Coffee", "Spare Key"),
    *("Early Bird", "Night Owl", "Stray Dog", "Wet Socks", "Lucky Seven", "Cold Soup"),
    *("Short Fuse", "Tall Story", "Loose Screw", "Hard Bargain", "Tin Whistle", "Grey Goose"),
    *("North Wind", "Sour Apple", "Rusty Nail", "Small Mercy", "Good Intent", "Second Thought"),
    *("Iron Kettle", "Lost Sheep", "Little Thunder", "Sunday Best", "Dry Biscuit", "Odd Sock"),
    *("Wild Guess", "Long Way", "Quiet Life", "Fair Warning", "Hot Pepper", "Brass Button"),
    *("Stubborn Mule", "Morning Star", "Late Supper", "Sharp Tongue", "Old Debt", "Thin Hope"),
    *("Rolling Stone", "Half Moon", "Busy Bee", "Tough Nut", "Open Secret", "Rainy Day"),
)


def free_name(wanted: str, taken: Collection[str], seed: str) -> str:
    """The one that is wanted, or else a nickname. Where that is taken, it is the 2nd of its name.

    `taken` holds names as `name_key` gives them.
    """
    names = [wanted] if wanted else sorted(NICKNAMES, key=lambda n: crc32(f"{n}{seed}".encode()))
    numbered = (
        f"{english_ordinal(n)} {name}" if n > 1 else name for n in count(1) for name in names
    )
    return next(name for name in numbered if name_key(name) not in taken)
