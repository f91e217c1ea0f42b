"""The tile numbers of a layer or chunk, in any encoding, never unpacked beyond their size."""

import base64
import struct
import zlib
from xml.etree.ElementTree import Element

import zstandard

from hexfront.authoring.battlefield.values import whole_number
from hexfront.authoring.tiled.nodes import word
from hexfront.errors import BadFile

_SURPLUS = 4096
"""How many cells too many are still unpacked, so that the message can count them."""
_LARGEST_ZSTD_WINDOW = 2**27


def packed_gids(data: Element, holder: Element, expected: int) -> bytes:
    """Four bytes a cell. `holder` is `data` or one of its chunks. Raises BadFile."""
    encoding, most = word(data, "encoding"), expected + _SURPLUS
    text = (holder.text or "").strip()
    try:
        if encoding == "base64":
            raw = _unpack(base64.b64decode(text), word(data, "compression"), most * 4)
        elif encoding in ("csv", ""):
            words = [
                tile.get("gid") or "0" for tile in holder.findall("tile")
            ] or text.removesuffix(",").split(",", most)[:most]
            gids = [] if words == [""] else _gids(words)
            raw = struct.pack(f"<{len(gids)}I", *gids)
        else:
            raise BadFile(f'Its encoding, "{encoding[:40]}", is not one of Tiled\'s.')
    except (ValueError, struct.error, zlib.error, zstandard.ZstdError) as error:
        raise BadFile(f"Its {encoding or 'XML'} data is damaged: {str(error)[:120]}.") from error
    if len(raw) != expected * 4:
        found = f"more than {most - 1}" if len(raw) >= most * 4 else f"{len(raw) / 4:.10g}"
        raise BadFile(f"It should have {expected} cells, and its data has {found}.")
    return raw


def _gids(words: list[str]) -> list[int]:
    try:
        return list(map(int, words))
    except ValueError:
        return list(map(_gid, words))


def _gid(written: str) -> int:
    try:
        return int(written)
    except ValueError:
        if (number := whole_number(written)) is None:
            raise ValueError(f'"{written.strip()[:20]}" is not the number of a tile') from None
        return number


def _unpack(data: bytes, compression: str, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(32 + zlib.MAX_WBITS)
        raw = stream.decompress(data, most)
        if len(raw) < most and not stream.eof:
            raise ValueError("it is cut off")
        return raw
    if compression == "zstd":
        unpacker = zstandard.ZstdDecompressor(max_window_size=_LARGEST_ZSTD_WINDOW)
        return unpacker.stream_reader(data).read(most)
    if compression:
        raise BadFile(f'Its compression, "{compression[:40]}", is not one of Tiled\'s.')
    return data
