"""The units, terrain, buildings and pictures that a rule-set file adds to the standard."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hexfront.errors import BadFile
from hexfront.files.checked import overlay
from hexfront.files.locating import locate
from hexfront.files.reading import read_bytes
from hexfront.rules.ruleset import RuleSet
from hexfront.spelling import fold, likely, meant_by
from hexfront.storage.pictures import as_picture, is_picture, is_png_name

TABLES = {"units": "kind", "terrain": "terrain", "buildings": "building"}
"""Those that can be added to, and the word for one entry."""
MOST_PICTURES = 200
MOST_PICTURE_BYTES = 2 * 1024 * 1024
"""In all, once they are shrunk."""
_LARGEST_FILE = 16 * 1024 * 1024

ReadFile = Callable[[Path], bytes]


def derived(
    table: str, entries: Mapping[str, Any], standard: Mapping[str, Any], problems: list[str]
) -> dict[str, Any]:
    """Fill in each entry that is `based_on` one above it, picture and all. Adds to `problems`."""
    word, done = TABLES[table], dict[str, Any]()
    # A terrain has both a ground of the game's and a picture. The others have one or the other.
    stock = "looks_like" if table == "terrain" else "sprite"
    for typed, entry in entries.items():
        name = fold(typed)
        key = f"{table}.{name}"
        if name in done:
            problems.append(f"{key} is given twice")
        if isinstance(entry, Mapping):
            given = {fold(each) for each, value in entry.items() if value != ""}
            entry = overlay({"based_on": ""}, entry)
            parent = fold(str(entry.pop("based_on")))
            # A faulty entry borrows another's numbers, so that its other keys are checked.
            if parent and name in standard:
                problems.append(f"{key}.based_on: only a new {word} can have this")
                parent = ""
            elif parent and not isinstance(done.get(parent), Mapping):
                hint = likely(parent, done)
                problems.append(f"{key}.based_on: no {word} above it is called {parent!r}; {hint}")
                parent = _stand_in(parent, done)
            elif not parent and name not in standard and not given & {stock, "sprite", "colour"}:
                problems.append(
                    f"{key} is not a standard {word}; {likely(name, standard)} "
                    f'A new {word} needs based_on = "{word.upper()}", '
                    "or a sprite and all its numbers."
                )
                parent = _stand_in(name, done)
            entry = overlay(overlay({stock: "", "sprite": ""}, done.get(parent, {})), entry)
            if parent and not entry[stock]:
                entry[stock] = done[parent][stock] or (parent if parent in standard else "")
            entry |= {each: _picture_name(entry[each]) for each in (stock, "sprite")}
        done[name] = entry
    return done


def _stand_in(name: str, done: Mapping[str, Any]) -> str:
    whole = [each for each, entry in done.items() if isinstance(entry, Mapping)]
    return meant_by(name, whole, likeness=0) or ""


def _picture_name(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    return typed.strip() if is_png_name(typed.strip()) else fold(typed)


def pictures_named(rules: RuleSet) -> Iterator[tuple[str, str]]:
    """Each key that names a picture, and the name."""
    for table in TABLES:
        for name, entry in getattr(rules, table).items():
            if entry.sprite:
                yield f"{table}.{name}.sprite", entry.sprite
    for name, officer in rules.officers.items():
        if officer.portrait:
            yield f"officers.{name}.portrait", officer.portrait


def unknown_pictures(rules: RuleSet, stock: Mapping[str, Any]) -> Iterator[str]:
    """`stock` has the names of the game's own pictures, by table."""
    for key, name in pictures_named(rules):
        table = key.partition(".")[0]
        known = () if table == "terrain" else stock[table]
        sort = next((word for each, word in TABLES.items() if name in stock[each]), None)
        if name not in known and sort:
            own = f"one of the game's {table}, or " * bool(known)
            sort = "unit" if sort == "kind" else sort
            yield f"{key}: {name!r} is the picture of a {sort}; name {own}a .png file"
        elif name not in known and not is_png_name(name):
            hint = likely(name, known) if known and "." not in name else "name a .png file"
            yield f"{key}: there is no picture called {name!r}; {hint}"
    for name, terrain in rules.terrain.items():
        if terrain.looks_like and terrain.looks_like not in stock["terrain"]:
            hint = likely(terrain.looks_like, stock["terrain"])
            yield f"terrain.{name}.looks_like: the game has no {terrain.looks_like!r}; {hint}"


def read_pictures(rules: RuleSet, source: Path, read: ReadFile | None) -> dict[str, bytes]:
    """The files that the rule set names, from its own folder. Raises BadFile."""
    wanted = {name: key for key, name in pictures_named(rules) if is_png_name(name)}
    if len(wanted) > MOST_PICTURES:
        raise BadFile(f"{source}: it names more than the limit of {MOST_PICTURES} pictures")
    pictures: dict[str, bytes] = {}
    for name, key in wanted.items():
        path = locate(source.parent, name)
        try:
            pictures[name] = as_picture(read(path) if read else read_bytes(path, _LARGEST_FILE))
        except BadFile as error:
            raise BadFile(f"{source}: {key}: {name!r} cannot be used. {error}") from error
        if problem := _too_much(pictures):
            raise BadFile(f"{source}: {problem}")
    return pictures


def picture_problems(rules: RuleSet) -> Iterator[str]:
    """For a rule set that came with its pictures in it, as in a save."""
    if problem := _too_much(rules.pictures):
        yield problem
        return
    for name, png in rules.pictures.items():
        if not is_picture(png):
            yield f"pictures: {name!r} is damaged, or too large"


def _too_much(pictures: Mapping[str, bytes]) -> str:
    if len(pictures) > MOST_PICTURES or sum(map(len, pictures.values())) > MOST_PICTURE_BYTES:
        kilobytes = MOST_PICTURE_BYTES // 1024
        return f"pictures: they are over the limit of {MOST_PICTURES}, or {kilobytes:,} KB in all"
    return ""
