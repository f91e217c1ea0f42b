"""The player's medals, kept as TOML in the platform's user folder."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfront.paths import user_data
from hexfront.storage.toml_file import change_kept, read_kept

Medal = Literal["gold", "silver", "bronze"]


class Feat(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A victory's medal, and the rounds that it took."""

    medal: Medal
    """Stored, so that a later change of a par takes no medal away."""
    rounds: Annotated[int, Meta(ge=1)]


class Win(Feat, frozen=True):
    """A victory, or the best of several. One without aids comes before any that had them."""

    aided: bool = False
    with_aids: Feat | None = None
    """The best of those, if this is not one of them."""

    def feat(self, *, aided: bool) -> Feat | None:
        """The best of one sort."""
        if aided == self.aided:
            return Feat(self.medal, self.rounds)
        return self.with_aids

    def or_better(self, old: "Win | None") -> "Win":
        """The better medal and the fewer rounds, with aids and without."""
        unaided, aided = (
            _best(self.feat(aided=sort), old.feat(aided=sort) if old else None)
            for sort in (False, True)
        )
        if unaided:
            return Win(unaided.medal, unaided.rounds, with_aids=aided)
        assert aided
        return Win(aided.medal, aided.rounds, aided=True)


def _best(first: Feat | None, second: Feat | None) -> Feat | None:
    if not (first and second):
        return first or second
    medal = min(first.medal, second.medal, key=get_args(Medal).index)
    return Feat(medal, min(first.rounds, second.rounds))


class MedalTable(Struct, frozen=True, forbid_unknown_fields=True):
    """The player's best wins in tutorials, missions and puzzles."""

    version: Literal[1] = 1
    tutorials_offered: bool = False
    best: dict[str, Win] = {}
    """By the name of a bundled map."""

    def with_win(self, name: str, win: Win) -> "MedalTable":
        return replace(self, best=self.best | {name: win.or_better(self.best.get(name))})


def progress_path() -> Path:
    return user_data() / "progress.toml"


def read_progress() -> MedalTable:
    """No progress if there is no file. Raises BadFile for a damaged one."""
    return read_kept(progress_path(), MedalTable)


def record_win(name: str, win: Win) -> Win | None:
    """Returns the best win before this one. Raises BadFile, leaving a damaged file as it is."""
    before, _ = change_kept(progress_path(), MedalTable, lambda table: table.with_win(name, win))
    return before.best.get(name)


def record_offer() -> None:
    """Raises BadFile, leaving a damaged file as it is."""
    change_kept(progress_path(), MedalTable, lambda table: replace(table, tutorials_offered=True))
