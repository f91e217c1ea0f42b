"""One battlefield, saved with a random choice among all of Tiled's options at once."""

import base64
import gzip
import json
import math
import random
import shutil
import struct
import zlib

import pytest
import zstandard

from tests.authoring.tiled.workshop import (
    SAMPLES,
    contents,
    edited,
    needs_tiled,
    resaved,
    run_tiled,
)

TERRAIN = ("plain", "road", "bridge", "forest", "hill")
FLOWER, TANKS = 10, {"red": 10, "blue": 11}
PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstandard.compress}
ANCHORS = {
    "unspecified": (0, 1),
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


class Author:
    def __init__(self, folder, seed):
        self.folder, self.chance = folder, random.Random(seed)
        pick = self.pick = self.chance.choice
        shutil.copytree(SAMPLES / "tiles", folder / "tiles")
        self.flat, self.even, self.infinite = (pick((0, 1)) for _ in range(3))
        self.along, self.across, self.side = pick(((64, 56, 32), (32, 32, 16), (120, 70, 40)))
        self.alignment = pick(list(ANCHORS))
        edited(
            folder / "tiles/pieces.tsx",
            ("<tileset ", f'<tileset objectalignment="{self.alignment}" '),
        )
        self.left, self.top = (pick((-19, -3, 14)), pick((-17, 0, 15))) if self.infinite else (0, 0)
        hexes = [(self.left + c, self.top + r) for r in range(5) for c in range(6)]
        self.terrain = {at: pick(TERRAIN) for at in hexes}
        spots = self.chance.sample(hexes, 8)
        self.tanks = {(at, "tank", ("red", "blue")[i % 2], 10 - i) for i, at in enumerate(spots)}

    def centre(self, at):
        line, place = at if self.flat else at[::-1]
        u = line * (self.along + self.side) / 2 + self.along / 2
        v = place * self.across + self.across * (1 if line % 2 != self.even else 0.5)
        return (u, v) if self.flat else (v, u)

    def layer(self, gids, extra=""):
        form = self.pick(("csv", "xml", *PACKERS))
        turned = {at: gid | self.chance.randrange(16) << 28 for at, gid in gids.items()}

        def cells(left, top, width, height):
            row = [turned.get((left + c, top + r), 0) for r in range(height) for c in range(width)]
            if form == "xml":
                return "".join(f'<tile gid="{gid}"/>' for gid in row)
            if form == "csv":
                return ",".join(map(str, row))
            return base64.b64encode(PACKERS[form](struct.pack(f"<{len(row)}I", *row))).decode()

        data = cells(0, 0, 6, 5)
        if self.infinite:
            corners = sorted({(c // 16 * 16, r // 16 * 16) for c, r in gids})
            data = "".join(
                f'<chunk x="{x}" y="{y}" width="16" height="16">{cells(x, y, 16, 16)}</chunk>'
                for x, y in corners
            )
        named = {"csv": 'encoding="csv"', "xml": ""}
        how = named.get(form, f'encoding="base64" compression="{form}"')
        return f'<layer name="L" width="6" height="5" {extra}><data {how}>{data}</data></layer>'

    def tank(self, number, at, side, hp, shift):
        form = self.pick(("tile", "template", "point", "box", "ellipse", "polygon"))
        width, height = (0, 0) if form == "point" else (self.pick((48, 200)), self.pick((48, 150)))
        anchor = ANCHORS[self.alignment] if form in ("tile", "template") else (0, 0)
        dx, dy = width * (0.5 - anchor[0]), height * (0.5 - anchor[1])
        angle = self.pick((0, 90, 200))
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        x, y = self.centre(at)
        x += self.chance.uniform(-9, 9) - shift[0] - (dx * cos - dy * sin)
        y += self.chance.uniform(-9, 9) - shift[1] - (dx * sin + dy * cos)
        size = f'width="{width}" height="{height}"'
        own = f'<property name="{self.pick(("hp", "HP "))}" type="int" value="{hp}"/>'
        own += '<property name="height" value="tall"/>'
        flip = self.pick((0, 1 << 31))
        if form == "tile":
            what = f'gid="{11 + TANKS[side] | flip}" {size}'
        elif form == "template":
            (self.folder / f"tiles/{number}.tx").write_text(
                '<template><tileset firstgid="1" source="pieces.tsx"/>'
                f'<object gid="{1 + TANKS[side] | flip}" {size}><properties>'
                '<property name="hp" type="int" value="1"/></properties></object></template>'
            )
            what = f'template="tiles/{number}.tx"'
        else:
            what = f'type="{self.pick(("tank", " Tank"))}" {size * (form != "polygon")}'
            own += f'<property name="side" value="{side.upper()}"/>'
        shapes = {"point": "<point/>", "ellipse": "<ellipse/>"}
        shapes["polygon"] = f'<polygon points="0,0 {width},10 5,{height}"/>'
        return (
            f'<object id="{number}" {what} x="{x}" y="{y}" rotation="{angle}">'
            f"<properties>{own}</properties>{shapes.get(form, '')}</object>"
        )

    def save(self):
        gids = {at: TERRAIN.index(name) + 1 for at, name in self.terrain.items()}
        upper = dict(self.chance.sample(sorted(gids.items()), 9))
        shift = self.chance.uniform(-200, 200), self.chance.uniform(-200, 200)
        half = f'offsetx="{shift[0] / 2}" offsety="{shift[1] / 2}"'
        tanks = (
            self.tank(number, at, side, hp, shift)
            for number, (at, _, side, hp) in enumerate(sorted(self.tanks), 1)
        )
        size = (self.along, self.across) if self.flat else (self.across, self.along)
        path = self.folder / "mixed.tmx"
        path.write_text(
            f'<map version="1.8" orientation="hexagonal" width="6" height="5" '
            f'tilewidth="{size[0]}" tileheight="{size[1]}" hexsidelength="{self.side}" '
            f'staggeraxis="{"yx"[self.flat]}" staggerindex="{("odd", "even")[self.even]}" '
            f'infinite="{self.infinite}">'
            '<tileset firstgid="1" source="tiles/terrain-x.tsx"/>'
            '<tileset firstgid="11" source="tiles/pieces.tsx"/><imagelayer name="Empty"/>'
            f'<group name="All" offsetx="{self.pick((0, 300.5))}">'
            + self.layer(gids | dict.fromkeys(upper, 9))
            + f'<group name="Armies" {half}><objectgroup name="Tanks" {half}>{"".join(tanks)}'
            + '<object id="20" type="tank" visible="0" x="0" y="0"/></objectgroup></group>'
            + self.layer(upper, 'offsety="-5"')
            + self.layer(dict.fromkeys(upper, FLOWER))
            + f'<group visible="0">{self.layer(dict.fromkeys(gids, 9))}</group></group></map>'
        )
        return path


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_forms_gives_the_same_battlefield(tmp_path, seed):
    author = Author(tmp_path, seed)
    assert contents(author.save()) == (author.terrain, author.tanks, {})


@needs_tiled
@pytest.mark.parametrize("seed", range(12))
def test_so_does_real_tileds_save_of_it(tmp_path, seed):
    author = Author(tmp_path, seed)
    options = ["--embed-tilesets"] * (seed % 3 == 0) + ["--detach-templates"] * (seed % 4 == 0)
    copy = resaved(author.save(), (".tmx", ".tmj")[seed % 2], *options)
    assert contents(copy) == (author.terrain, author.tanks, {})


@needs_tiled
def test_json_tilesets_and_templates_serve_an_xml_map(tmp_path):
    shutil.copytree(SAMPLES / "tiles", tiles := tmp_path / "tiles")
    for name in ("pieces", "terrain-x"):
        run_tiled("tiled", "--export-tileset", "json", tiles / f"{name}.tsx", tiles / f"{name}.tsj")
        (tiles / "tank.tj").write_text(
            json.dumps(
                {
                    "type": "template",
                    "tileset": {"firstgid": 1, "source": "pieces.tsj"},
                    "object": {"gid": 11, "width": 48, "height": 48, "type": "", "visible": True},
                }
            )
        )
    path = shutil.copy(SAMPLES / "saved-template-pieces.tmx", tmp_path / "map.tmx")
    edited(path, ("terrain-x.tsx", "terrain-x.tsj"), ("red-tank-pieces.tx", "tank.tj"))
    assert contents(path) == contents(SAMPLES / "saved-plain.tmx")
