"""Past a limit, a map is refused by name; a very large real one is not."""

import base64
import json
import os
import struct
import tracemalloc
import zlib

import pytest
import zstandard
from PIL import Image

from hexfront.authoring.battlefield import limits
from hexfront.authoring.maps import load_map, read_map
from tests.authoring.tiled.workshop import RULES, changed, edited, only_error, with_objects


def with_layer(folder, size, data, compression="zlib", times=1):
    layer = (
        f'<layer name="Big" width="{size}" height="{size}"><data encoding="base64" '
        f'compression="{compression}">{base64.b64encode(data).decode()}</data></layer>'
    )
    return changed(folder, ("<layer", layer * times + "<layer"))


@pytest.mark.slow
def test_a_512_by_512_map_loads(tmp_path):
    path = with_layer(tmp_path, 512, zlib.compress(struct.pack("<I", 1) * 512 * 512))
    assert len(load_map(path, RULES).state.board.cells) == 512 * 512


def test_too_many_cells_in_a_layer(tmp_path):
    assert 'cells in the layer "Big"' in only_error(with_layer(tmp_path, 100_000, b""))


def test_too_many_cells_in_all_layers(tmp_path):
    path = with_layer(tmp_path, 1024, zlib.compress(bytes(4 * 1024 * 1024)), times=9)
    assert "cells in all layers" in only_error(path)


def test_a_stray_hex_far_away_on_an_infinite_map(tmp_path):
    stray = '<chunk x="900000" y="900000" width="1" height="1">1</chunk></data>'
    path = changed(tmp_path, ("</data>", stray), sample="saved-infinite.tmx")
    assert "outline" in only_error(path)


@pytest.mark.parametrize(("name", "pack"), [("zlib", zlib.compress), ("zstd", zstandard.compress)])
def test_data_is_never_unpacked_far_beyond_its_layer(tmp_path, name, pack):
    path = with_layer(tmp_path, 4, pack(bytes(50_000_000)), name)
    tracemalloc.start()
    message = only_error(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "should have 16 cells, and its data has more than" in message
    assert peak < 10_000_000


def test_too_many_objects(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "OBJECTS", 100)
    assert "Too many objects" in only_error(with_objects(tmp_path, "<object/>" * 100))


def as_json(folder, layers, **more):
    shape = {"orientation": "hexagonal", "width": 4, "height": 4, "tilewidth": 8, "tileheight": 8}
    (path := folder / "a.tmj").write_text(json.dumps({**shape, "layers": layers, **more}))
    return path


def test_json_with_far_too_many_cells_is_refused_unparsed(tmp_path):
    path = as_json(tmp_path, [{"type": "tilelayer", "data": "CELLS"}])
    edited(path, ('"CELLS"', f"[{'1,' * 12_000_000}1]"))
    tracemalloc.start()
    message = only_error(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "Too many cells" in message and peak < 2.5 * path.stat().st_size


def test_the_parts_of_json_are_counted_across_layers_and_lists(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "JSON_PARTS", 100)
    layers = [{"type": "objectgroup", "objects": [{}] * 40}] * 3
    assert "properties in JSON" in only_error(as_json(tmp_path, layers))
    lists = {name: [1] * 40 for name in "abc"}
    assert "properties in JSON" in only_error(as_json(tmp_path, [], properties=lists))


def test_too_long_a_text_stops_the_reading(tmp_path):
    text = f'<properties><property name="text" value="{"a" * 10_001}"/></properties>'
    path = with_objects(tmp_path, f'<object id="20" type="message" x="64" y="56">{text}</object>')
    assert 'characters in the property "text" of the message' in only_error(path)
    assert read_map(path, RULES).contents.sketch is None


def test_too_many_elements(tmp_path):
    assert "elements" in only_error(
        with_objects(tmp_path, "<a/>" * limits.Budget.ELEMENTS.value[0])
    )


def test_too_large_a_file(tmp_path):
    path = changed(tmp_path)
    os.truncate(tmp_path / "tiles/pieces.tsx", limits.FILE_BYTES + 1)
    assert 'bytes in "pieces.tsx"' in only_error(path)


def test_too_large_an_image(tmp_path):
    path = changed(tmp_path)
    Image.new("1", (9000, 9000)).save(tmp_path / "tiles/terrain-x.png")
    assert 'pixels in the image "terrain-x.png"' in only_error(path)


@pytest.mark.parametrize("depth", [100, 5000])
def test_too_deep_a_nesting(tmp_path, depth):
    groups = "<group>" * depth + "</group>" * depth
    assert "nesting" in only_error(changed(tmp_path, ("</map>", f"{groups}</map>")))
    (path := tmp_path / "a.tmj").write_text(
        '{"layers": [' + '{"type": "group", "layers": [' * depth + "]}" * (depth + 1)
    )
    assert "nesting" in only_error(path)


def test_templates_in_a_cycle(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.tx").write_text(
            f'<template><object template="{other}.tx"/></template>'
        )
    path = with_objects(tmp_path, '<object id="20" template="a.tx"/>')
    assert '"a.tx" uses "b.tx" uses "a.tx"' in only_error(path)


@pytest.mark.parametrize("entity", ['a "ha"', 'a SYSTEM "tiles/pieces.tsx"'])
def test_entities(tmp_path, entity):
    path = changed(tmp_path, ("<map ", f"<!DOCTYPE map [<!ENTITY {entity}>]><map "))
    assert "entities" in only_error(path)


def test_a_tileset_that_is_no_plain_file(tmp_path):
    path = changed(tmp_path, ("tiles/pieces.tsx", "tiles"))
    assert "is not a file" in only_error(path)
