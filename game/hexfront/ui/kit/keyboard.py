"""The one place where a key event becomes a key, such as `e`, `less` or `ctrl+shift+z`."""

import sys

from pyglet.window import key as symbols

_MODIFIERS = (
    ("ctrl", symbols.MOD_CTRL | symbols.MOD_COMMAND),
    ("alt", symbols.MOD_ALT),
    ("shift", symbols.MOD_SHIFT),
)
_SAME_KEYS = {"return": "enter", "equal": "plus", "add": "plus", "subtract": "minus"}
_SAME_KEYS |= {"page_up": "pageup", "page_down": "pagedown"}
_SAME_KEYS |= {"prior": "pageup", "next": "pagedown"}
_SIGNS = "+=-,.<>[]"
"""Those that have a use, and so keep their meaning on whichever key a layout puts them."""

# X11 numbers the keys by their place. A printable character's symbol is its code.
_US_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: "\\zxcvbnm,./"}
_US_PLACES = {23: symbols.TAB} | {
    place: ord(sign) for first, row in _US_ROWS.items() for place, sign in enumerate(row, first)
}
# On Windows, pyglet gives only the virtual key's code for a key that types a letter such as ü.
_WINDOWS_KEYS = {
    symbols.user_key(code): ord(sign)
    for code, sign in zip(b"\xbb\xbc\xbd\xbe\xdb\xdd", "+,-.[]", strict=True)
}


def key_of(symbol: int | None, modifiers: int) -> str | None:
    """None for a key that has no symbol. Shift is no part of a digit or a sign: it types them."""
    if not symbol:
        return None
    if sys.platform == "win32":
        symbol = _WINDOWS_KEYS.get(symbol, symbol)
        if symbol == symbols.LESS and modifiers & symbols.MOD_SHIFT:  # it reports keys unshifted
            symbol = symbols.GREATER
    name = symbols.symbol_string(symbol).lower().removeprefix("num_").lstrip("_")
    name = _SAME_KEYS.get(name, name)
    if name == "plus":
        return name
    if symbols.SPACE < symbol <= symbols.ASCIITILDE and not chr(symbol).isalpha():
        modifiers &= ~symbols.MOD_SHIFT
    return "+".join([*(word for word, bits in _MODIFIERS if modifiers & bits), name])


def symbol_at(place: int, typed: int, latin_layout: bool) -> int:
    """On X11 a key means what it types, or else what a US keyboard has in its place."""
    american = _US_PLACES.get(place)
    if american is None:
        return typed
    if not latin_layout or typed == symbols.user_key(place):
        return american
    if chr(american).isdigit() and typed not in map(ord, _SIGNS + "0123456789"):
        return american  # AZERTY has its digits behind Shift
    return typed
