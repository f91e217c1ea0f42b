"""Rule-set files, which state only what differs from the standard."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PIL import ImageColor

from hexfront.errors import BadFile, WrongUsage
from hexfront.files.checked import convert_what_fits, overlay, read_toml, refuse
from hexfront.paths import ASSETS, files_in, user_data
from hexfront.rules.ruleset import RuleSet, UnitKind
from hexfront.spelling import fold, is_name, likely
from hexfront.storage import own_content
from hexfront.storage.ability_problems import ability_problems, unknown_kinds

STANDARD, FRONTLINE, THEATRE = "standard", "frontline", "theatre"
MOST_KINDS = 100
MOST_GROUNDS = 40
"""Of terrains, and of kinds of building."""

_BUNDLED = ASSETS / "rules"
# Maps use these words as classes of their own.
_RESERVED = ("exit", "message", "step")
_NAMED = ("abilities", "armies", "perks", "statuses", "weather")
"""The tables whose keys are names."""
_NAMING = ("affects", "excluded", "on", "readies", "schedule", "units")
"""The lists of names."""


def list_rules() -> list[str]:
    """The names of the bundled rule sets, the standard first, and then of the player's own."""
    return list(_files())


def _files(folders: Iterable[Path] = ()) -> dict[str, Path]:
    found = {STANDARD: _BUNDLED / f"{STANDARD}.toml"}
    for folder in (_BUNDLED, *folders, user_data() / "rules"):
        for path in files_in(folder, "[!.]*"):
            if path.suffix.lower() == ".toml":
                # A bundled name means the same on every machine, so it is never shadowed.
                found.setdefault(path.stem.lower(), path)
    return found


def find_rules(name: str | Path, folders: Iterable[Path] = ()) -> Path:
    """The file that a name or a path stands for. `folders` come before the player's own.

    Raises BadFile.
    """
    files = _files(folders)
    if isinstance(name, Path) or name.lower().endswith(".toml"):
        return Path(name)
    named = {fold(each): path for each, path in files.items()}
    if fold(name) not in named:
        raise BadFile(f"no rule set is called {name!r}; {likely(name, files)}")
    return named[fold(name)]


def load_rules(name: str | Path = STANDARD, read: own_content.ReadFile | None = None) -> RuleSet:
    """A rule set by name, or from a `.toml` file. `read` fetches its pictures. Raises BadFile."""
    path = find_rules(name)
    standard = read_toml(_BUNDLED / f"{STANDARD}.toml")
    changes = overlay({"based_on": STANDARD}, read_toml(path))
    base = _with_its_bases(_bundled(str(changes.pop("based_on")), path))
    merged = overlay(base | {"name": path.stem, "description": ""}, changes)
    problems = []
    for key in [key for key in merged if fold(key) == "pictures"]:
        del merged[key]
        problems.append('unknown key pictures; give a kind sprite = "FILE.png"')
    for table in own_content.TABLES:
        if isinstance(merged[table], Mapping):
            merged[table] = own_content.derived(table, merged[table], standard[table], problems)
    if rules := convert_what_fits(_folded(merged), RuleSet, problems):
        stock = standard | {
            "officers": _sprites("portraits", ""),
            "units": _sprites("units", "_red"),
        }
        problems += [*own_content.unknown_pictures(rules, stock), *contradictions(rules)]
    refuse(str(path), problems)
    assert rules
    return replace(rules, pictures=own_content.read_pictures(rules, path, read))


def _with_its_bases(bundled: Path) -> dict[str, Any]:
    changes = read_toml(bundled)
    if bundled.stem == STANDARD:
        return changes
    return overlay(_with_its_bases(_BUNDLED / f"{changes.pop('based_on', STANDARD)}.toml"), changes)


def _sprites(folder: str, ending: str) -> list[str]:
    """The names of the game's own pictures of one sort."""
    files = (ASSETS / "sprites" / folder).glob(f"*{ending}.png")
    return sorted(each.stem.removesuffix(ending) for each in files)


def _folded(value: Any, key: str = "") -> Any:
    """With one spelling for each name. One that is spelt in two ways stays so, and is refused."""
    if isinstance(value, Mapping):
        once = key in _NAMED and len(set(map(fold, value))) == len(value)
        return {fold(k) if once else k: _folded(each, fold(k)) for k, each in value.items()}
    if isinstance(value, list):
        return [
            fold(each) if key in _NAMING and isinstance(each, str) else _folded(each)
            for each in value
        ]
    return value


def _bundled(name: str, user: Path) -> Path:
    """Only these can be built on, since they are the same on every machine."""
    files = {path.stem: path for path in sorted(_BUNDLED.glob("*.toml"))}
    if fold(name) not in files:
        raise BadFile(
            f"{user}: based_on: no rule set of the game's is called {name!r}; {likely(name, files)}"
        )
    return files[fold(name)]


def require_officers(rules: RuleSet, names: Iterable[str]) -> None:
    """Raises WrongUsage unless each is one of the rules' officers, or empty."""
    for name in filter(None, names):
        if not rules.officers:
            raise WrongUsage(f"the rules {rules.name} have no officers; add --rules {FRONTLINE}")
        if name not in rules.officers:
            raise WrongUsage(f"no officer is called {name!r}; {likely(name, rules.officers)}")


def require_armies(rules: RuleSet, names: Iterable[str]) -> None:
    """Raises WrongUsage unless each is one of the rules' armies, or empty."""
    for name in filter(None, names):
        if not rules.armies:
            raise WrongUsage(f"the rules {rules.name} have no armies; hexfront list shows which do")
        if name not in rules.armies:
            raise WrongUsage(f"no army is called {name!r}; {likely(name, rules.armies)}")


def contradictions(rules: RuleSet) -> Iterator[str]:
    """What is wrong with a rule set whose values are each in range."""
    if not 0 < len(rules.units) <= MOST_KINDS:
        yield f"units: there must be from 1 to {MOST_KINDS} kinds"
    for name in rules.army.excluded:
        if name not in rules.units:
            yield f"army.excluded: no kind is called {name!r}; {likely(name, rules.units)}"
    for name, kind in rules.units.items():
        if name in rules.buildings or name in _RESERVED:
            yield f"units.{name}: maps use that name for something else; choose another"
        if not is_name(name):
            yield f"units.{name}: a name must be 1 to 24 letters, digits or _"
        yield from (f"units.{name}.{problem}" for problem in _kind_problems(kind))
    yield from _ground_problems(rules)
    yield from _bonus_problems(rules)
    yield from ability_problems(rules)
    yield from own_content.picture_problems(rules)
    for_sale = [kind for name, kind in rules.units.items() if name not in rules.army.excluded]
    if rules.economy.draw and not any(kind.captures and kind.draw_weight for kind in for_sale):
        yield "economy.draw: each draw holds a capturer, but none is for sale with a draw_weight"


def _ground_problems(rules: RuleSet) -> Iterator[str]:
    for table, names in (("terrain", rules.terrain), ("buildings", rules.buildings)):
        if len(names) > MOST_GROUNDS:
            yield f"{table}: there may be at most {MOST_GROUNDS}"
        for name in names:
            if not is_name(name):
                yield f"{table}.{name}: a name must be 1 to 24 letters, digits or _"
    for name in sorted(rules.buildings.keys() & {*_RESERVED, *rules.terrain}):
        yield f"buildings.{name}: maps use that name for something else; choose another"
    for name, terrain in rules.terrain.items():
        try:
            ImageColor.getrgb(terrain.colour or "black")
        except ValueError:
            yield f'terrain.{name}.colour: {terrain.colour!r} is no colour; write it as "#4f6b3a"'


def _bonus_problems(rules: RuleSet) -> Iterator[str]:
    lists = [(f"ranks[{place}].units", rank.units) for place, rank in enumerate(rules.ranks)]
    for name, officer in rules.officers.items():
        key, power = f"officers.{name}", officer.power
        if not is_name(name) or name != fold(name) or name == "none":
            yield f"{key}: a name must be 1 to 24 small letters, digits or _, and not 'none'"
        lists += [(f"{key}.trait", bonus.units) for bonus in officer.trait]
        lists += [(f"{key}.power.bonuses", bonus.units) for bonus in power.bonuses]
        lists.append((f"{key}.power.readies", power.readies))
    for key, words in lists:
        yield from unknown_kinds(key, words, rules)


def _kind_problems(kind: UnitKind) -> Iterator[str]:
    if kind.range[0] > kind.range[1]:
        yield f"range: the nearest comes first; did you mean {sorted(kind.range)}?"
    if kind.capacity and not kind.carries:
        yield 'capacity: also say which classes it takes, such as carries = ["foot"]'
    ways = {"land": ("foot", "wheel", "track"), "air": ("air",), "sea": ("sea", "shallows")}
    if kind.movement not in ways[kind.domain]:
        yield f"movement: the class {kind.unit_class} moves by {' or '.join(ways[kind.domain])}"
