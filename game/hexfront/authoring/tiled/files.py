"""Finding and parsing the files of one map, within the limits."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, fromstring
from xml.parsers import expat

from defusedxml.ElementTree import DefusedXMLParser

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.limits import Budget
from hexfront.authoring.tiled.from_json import FromJson
from hexfront.errors import BadFile
from hexfront.files.reading import decode_text, stand_in

_CUT_OFF = {
    expat.errors.codes[expat.errors.XML_ERROR_NO_ELEMENTS],
    expat.errors.codes[expat.errors.XML_ERROR_UNCLOSED_TOKEN],
    expat.errors.codes[expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION],
}
_SAVE_AGAIN = "Save it again from Tiled, or go back to an earlier copy."


class MissingFile(BadFile):
    """A file that is not there, and may only have been moved."""


class Files:
    """The reader of one map's files, which counts them all against the limits."""

    def __init__(self) -> None:
        self.seen: dict[Path, None] = {}
        """Every file that was looked for, so that one that turns up later is noticed too."""
        self._spent: Counter[Budget] = Counter()
        self.from_json = FromJson()

    def read(self, path: Path) -> bytes:
        self.seen[path] = None
        try:
            # A device or a pipe might never end.
            if path.exists() and not path.is_file():
                raise BadFile(f'"{path}" is not a file.')
            size = path.stat().st_size
            limits.require(size, limits.FILE_BYTES, f'bytes in "{path.name}"')
            self.spend(size, Budget.BYTES)
            with path.open("rb") as file:
                data = file.read(size)
        except FileNotFoundError as error:
            raise MissingFile(f'There is no file "{path}".') from error
        except OSError as error:
            raise BadFile(f'"{path}" cannot be read: {error.strerror}.') from error
        except ValueError as error:
            raise BadFile(f'"{path}" is not a possible name for a file.') from error
        if what := stand_in(data):
            raise BadFile(f'"{path.name}" {what}')
        return data

    def text(self, path: Path) -> str:
        return decode_text(self.read(path), path.name)

    def data(self, path: Path, what: str) -> object:
        """An XML element or JSON's values. Its content, not its name, tells which."""
        text = self.text(path)
        start = text.lstrip()[:12]
        # Counted before parsing, which takes ten to a hundred times the memory.
        if start.startswith("<"):
            self.spend(text.count("<"), Budget.ELEMENTS)
            self.spend(text.count("="), Budget.WORDS)
            return _parse_xml(text, path.name)
        if start.startswith(("{", "[")):
            self.spend(text.count("{") + text.count("["), Budget.ELEMENTS)
            self.spend(text.count('"') // 2, Budget.WORDS)
            self.spend(text.count(","), Budget.JSON_VALUES)
            return _parse_json(text, path.name)
        if not start.strip("\0"):
            raise BadFile(f'"{path.name}" is empty. {_SAVE_AGAIN}')
        raise BadFile(
            f'"{path.name}" begins with "{start}", which is neither XML nor JSON, so it is not a '
            f"Tiled {what}."
        )

    def tree(self, path: Path, tag: str) -> Element:
        """A map, tileset or template."""
        data = self.data(path, tag)
        try:
            root = data if isinstance(data, Element) else self.from_json.tree(data, tag)
        except ValueError as error:
            raise BadFile(f'"{path.name}" is not a Tiled {tag}: {error}. {_SAVE_AGAIN}') from error
        if root.tag != tag:
            raise BadFile(f'"{path.name}" holds a {root.tag[:40]}, not a Tiled {tag}.')
        return root

    def spend(self, amount: int, budget: Budget) -> None:
        self._spent[budget] += amount
        limits.require(self._spent[budget], *budget.value)


class _PrologEnds(Exception):
    pass


class _Prolog(TreeBuilder):
    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        raise _PrologEnds


def _xml_tree(source: str, name: str) -> Element:
    def refuse(*_: object) -> None:
        raise limits.OverLimit(
            f'"{name}" declares XML entities or attributes, which Tiled never writes and which can '
            "fill the memory. Delete its DOCTYPE."
        )

    # Nothing can be declared after the first tag, so the rest is safe with the faster parser.
    parser = DefusedXMLParser(target=_Prolog())
    parser.parser.EntityDeclHandler = parser.parser.UnparsedEntityDeclHandler = refuse
    parser.parser.AttlistDeclHandler = refuse
    with suppress(_PrologEnds):
        parser.feed(source)
        parser.close()
    root = fromstring(source)
    level, depth = [root], 0
    while level:
        level, depth = [child for each in level for child in each], depth + 1
        limits.require(depth, limits.NESTING, "levels of nesting")
    return root


def _parse_xml(text: str, name: str) -> Element:
    source = text.lstrip()  # XML allows no blank line above its declaration
    try:
        return _xml_tree(source, name)
    except ParseError as error:
        if error.code in _CUT_OFF:
            raise _cut_off(text, name) from error
        line, column = error.position
        line += text.count("\n", 0, len(text) - len(source))
        fault = expat.ErrorString(error.code)
        raise BadFile(
            f'"{name}" is not valid XML at line {line}, column {column + 1}: {fault}. {_SAVE_AGAIN}'
        ) from error
    except ValueError as error:
        raise BadFile(f'"{name}" is not valid XML: {error}. {_SAVE_AGAIN}') from error


def _parse_json(text: str, name: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            raise _cut_off(error.doc, name) from error
        raise BadFile(
            f'"{name}" is not valid JSON at line {error.lineno}, column {error.colno}: '
            f"{error.msg}. {_SAVE_AGAIN}"
        ) from error
    except RecursionError as error:
        raise limits.OverLimit(
            f'Too many levels of nesting in "{name}": the limit is {limits.NESTING}.'
        ) from error
    except ValueError as error:
        raise BadFile(f'"{name}" holds a number that is too long. {_SAVE_AGAIN}') from error


def _cut_off(text: str, name: str) -> BadFile:
    line = text.rstrip().count("\n") + 1
    return BadFile(f'"{name}" is cut off: it ends at line {line}, unfinished. {_SAVE_AGAIN}')
