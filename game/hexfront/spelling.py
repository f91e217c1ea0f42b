"""Names as people type them, and "did you mean"."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from unicodedata import category, normalize


def fold(name: str) -> str:
    """One spelling for `Long Meg`, `long-meg` and `long_meg`."""
    return "_".join(normalize("NFKC", name).lower().replace("-", " ").split())


def is_letter(character: str) -> bool:
    """In any script. It takes the vowel signs of Hindi and the joiners of Persian."""
    return character.isalnum() or category(character)[0] == "M" or character in "_\u200c\u200d"


def is_name(name: str) -> bool:
    """Whether a rule set may call something this."""
    return 0 < len(name) <= 24 and all(map(is_letter, name))


def meant_by(word: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    """The known word of which this one seems a misspelling."""
    return _closest(word[:100], tuple(known), likeness)


def likely(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: its likely meaning, or else the choices."""
    names = list(known)
    # The name is wrong for certain, so a looser guess does no harm.
    containing = (each for each in names if len(name) > 2 and fold(name) in each)
    meant = meant_by(fold(name), names, likeness=0.65) or next(containing, None)
    return f"did you mean {meant!r}?" if meant else f"choose from {', '.join(names)}"


@lru_cache(maxsize=1024)
def _closest(word: str, known: tuple[str, ...], likeness: float) -> str | None:
    # difflib alone misses two letters swapped in a short word.
    jumbled = [each for each in known if sorted(each) == sorted(word)]
    return next(iter(get_close_matches(word, known, n=1, cutoff=likeness) or jumbled), None)
