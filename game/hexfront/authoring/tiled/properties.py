"""Custom properties as Tiled shows them: with the defaults of classes, and enums by name."""

from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.misplaced import is_known
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.battlefield.values import whole_number
from hexfront.authoring.tiled.files import Files
from hexfront.authoring.tiled.nodes import class_of
from hexfront.authoring.tiled.project import CustomType, Project
from hexfront.spelling import fold

REFERENCE = "object #"
"""Goes before the id in a property that points at an object, so that it is no number."""
_FLAG_BITS = 32
_CONDITIONS = ("when", "fails", "until")


class PropertyReader:
    """The reader of custom properties, which gives every value as text. Raises only OverLimit."""

    def __init__(self, project: Project, files: Files, problems: Problems) -> None:
        self._project, self._files, self._problems = project, files, problems
        self._defaults: dict[tuple[str, str], dict[str, str]] = {}

    def own(self, node: Element) -> dict[str, str]:
        """A class gives its members, unless they are also set directly; a list gives lines."""
        entries = node.findall("properties/property")
        return self._flattened(((each, each) for each in entries), len(entries), node.tag, ())

    def inherited(self, name: str, use: str, *sources: Mapping[str, str]) -> dict[str, str]:
        """The defaults of the class `name` for a `use` such as `tile`, with `sources` laid over."""
        if (name, use) not in self._defaults:
            members = self._project.classes.get((name, use), [])
            pairs = ((each, each) for each in members)
            self._defaults[name, use] = self._flattened(pairs, len(members), "class", ())
        found = dict(self._defaults[name, use])
        for source in sources:
            found |= source
        self._files.spend(len(found), limits.Budget.PROPERTIES)
        return found

    def shown(self, node: Element, use: str) -> dict[str, str]:
        """Those of a map, layer or tileset, which inherits from its class alone."""
        name = class_of(node)
        if use == "map" and name and (name, use) not in self._project.classes:
            self._problems.error(
                f'The map has the class "{name}", whose properties are unknown. '
                f"{self._lack(name)} If it has none, clear the map's Class."
            )
        return self.inherited(name, use, self.own(node))

    def _flattened(
        self,
        entries: Iterable[tuple[Element, Element]],
        count: int,
        owner: str,
        trail: tuple[str, ...],
    ) -> dict[str, str]:
        """Each entry comes with the one that declares its type, for JSON leaves that out."""
        limits.require(count, limits.PROPERTIES, f"properties on one {owner}")
        limits.require(len(trail), limits.NESTING, "levels of nesting")
        members: dict[str, str] = {}
        direct: dict[str, str] = {}
        for entry, declared in entries:
            name = fold(entry.get("name", "")[:200])
            custom = entry.get("propertytype") or declared.get("propertytype", "")
            if _is_class(entry):
                members |= self._members(name, entry, custom, owner, trail)
            else:
                direct[name] = self._value(name, entry, declared)
        found = members | direct
        limits.require(len(found), limits.PROPERTIES, f"properties on one {owner}")
        return found

    def _members(
        self, name: str, entry: Element, custom: str, owner: str, trail: tuple[str, ...]
    ) -> dict[str, str]:
        if custom and custom in trail:
            return {}  # Tiled too drops a member that would make a class hold itself.
        defaults = self._project.classes.get((custom, "property"))
        if custom and defaults is None:
            self._problems.error(
                f'The property "{name}" has the class "{custom}", whose defaults are unknown. '
                + self._lack(custom)
            )
        declared = {each.get("name"): each for each in defaults or ()}
        given = {each.get("name"): each for each in entry.findall("properties/property")}
        self._files.spend(len(declared), limits.Budget.PROPERTIES)
        pairs = [(each, declared.get(key, each)) for key, each in (declared | given).items()]
        return self._flattened(pairs, len(pairs), owner, (*trail, custom))

    def _value(self, name: str, entry: Element, declared: Element) -> str:
        if items := entry.findall("item"):
            # The stops of a patrol, and the allies in a list of teams, belong on one line.
            allies = name == "teams" and entry.tag == "item"
            joint = "+" if allies else "," if name == "orders" else "\n"
            text = joint.join(self._value(name, each, each) for each in items)
            if name in _CONDITIONS and items[1:]:
                self._problems.error(
                    f'The property "{name}" is the list "{text[:60]}". Make it one text, with '
                    '"and" or "or" between its parts.'
                )
            return text
        if _is_class(entry) and is_known(name):
            self._problems.error(f'The list "{name}" holds a class. Make each of its items a text.')
        if "object" in (entry.get("type"), declared.get("type")) and is_known(name):
            number = whole_number(entry.get("value", ""))
            return f"{REFERENCE}{number}" if number else ""
        custom = entry.get("propertytype") or declared.get("propertytype", "")
        return self._text(name, entry, custom)

    def _text(self, name: str, entry: Element, custom: str) -> str:
        value = entry.get("value") or entry.text or ""
        if not custom or not is_known(name):
            return value
        enum, is_number = self._project.enums.get(custom), entry.get("type") == "int"
        if enum is None:
            # A name speaks for itself, but "red,green" is one team only if it is a set of flags.
            if is_number or (name == "teams" and "," in value and "+" not in value):
                self._problems.error(
                    f'The property "{name}" is "{value[:60]}" of the enum "{custom}", and only '
                    f"the project can say what that means. {self._lack(custom)}"
                )
            return value
        if is_number:
            labels = _labels(enum, whole_number(value))
        else:
            labels = value.split(",") if enum.values_as_flags else [value]
        if labels is None:
            self._problems.error(
                f'The property "{name}" is {value[:60]}, which is no value of the enum "{custom}". '
                "Choose its value again in Tiled."
            )
            return ""
        allies = name == "teams" and not any("+" in label for label in labels)
        return ("+" if allies else ",").join(labels)

    def _lack(self, custom: str) -> str:
        remedy = "Put the .tiled-project file that defines it in the map's folder."
        if self._project.path is None:
            return f"No Tiled project was found. {remedy}"
        return f'The Tiled project "{self._project.path.name}" has no "{custom}". {remedy}'


def _is_class(entry: Element) -> bool:
    return entry.get("type") == "class" or entry.find("properties") is not None


def _labels(enum: CustomType, number: int | None) -> list[str] | None:
    """Tiled counts an enum's values from 0, or gives each a bit."""
    if number is None:
        return None
    if not enum.values_as_flags:
        return [enum.values[number]] if 0 <= number < len(enum.values) else None
    flags = enum.values[:_FLAG_BITS]
    if number % 2**_FLAG_BITS >> len(flags):
        return None
    return [label for bit, label in enumerate(flags) if number >> bit & 1]
