"""The number that an expedition is made from."""

import re
from datetime import UTC, datetime
from unicodedata import normalize

from hexfront.storage.expeditions import LARGEST_SEED


def seed_of_the_day() -> int:
    """The date in UTC, so that it is the same for everyone."""
    return int(datetime.now(UTC).strftime("%Y%m%d"))


def read_seed(typed: str) -> int | None:
    """The one number in the text, or the first in a copied result. None if there is no such seed.

    Its digits may be grouped, as a date's are.
    """
    text = re.sub(r"(?<=\d)[\s,.'/_-](?=\d\d)", "", normalize("NFKC", typed))
    numbers = re.findall(r"[\w−-]*\d\w*", text)[: 1 if "hexfront" in text.casefold() else None]
    if len(numbers) == 1 and numbers[0].isdecimal() and int(numbers[0]) <= LARGEST_SEED:
        return int(numbers[0])
    return None
