"""A folder with a rule set that has its own unit, terrain and building, and a map for it."""

from PIL import Image, ImageDraw

from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.authoring.tiled.writer import write_map
from hexfront.storage.rulesets import load_rules

RULES = """
based_on = "frontline"

[units.walker]
based_on = "tank"
sprite = "walker.png"

[terrain.swamp]
based_on = "forest"
colour = "#7030a0"
costs = { wheel = 0, track = 4 }

[terrain.lava]
sprite = "art/lava.png"
costs = { air = 1 }

[buildings.mine]
based_on = "town"
sprite = "mine.png"
income = 6

[officers.pell]
portrait = "mine.png"
"""
LAVA = (230, 70, 10)
WAVES = (20, 60, 200), (90, 220, 240)


def write_rules(folder, text=RULES):
    walker = Image.new("RGBA", (32, 32))
    pen = ImageDraw.Draw(walker)
    pen.rectangle((7, 4, 24, 17), "#969696", "black")
    pen.rectangle((18, 7, 24, 10), "cyan")
    pen.line([(8, 30), (11, 18), (20, 18), (23, 30)], "#505050", 3)
    walker.save(folder / "walker.png")
    mine = Image.new("RGBA", (400, 300))
    ImageDraw.Draw(mine).polygon([(20, 290), (200, 10), (380, 290)], "#a0a0a0", "black", 12)
    mine.save(folder / "mine.png")
    (folder / "art").mkdir(exist_ok=True)
    Image.new("RGB", (64, 56), LAVA).save(folder / "art" / "lava.png")
    (folder / "marsh.toml").write_text(text, encoding="utf-8")
    return folder / "marsh.toml"


def write_marsh(folder):
    rules, draft = load_rules(write_rules(folder)), Draft()
    draft.terrain = {(column, row): "plain" for column in range(7) for row in range(4)}
    draft.terrain |= {(3, 0): "swamp", (3, 1): "swamp", (4, 3): "lava", (2, 0): "forest"}
    draft.properties = {"rules": "marsh.toml", "officer_red": "pell"}
    draft.pieces = [
        Piece("walker", (1, 1), {"side": "red", "rank": "2"}),
        Piece("walker", (5, 1), {"side": "blue"}),
        Piece("mine", (0, 2), {"side": "red"}),
        Piece("mine", (3, 2), {"side": "neutral"}),
    ]
    write_map(folder / "marsh.tmx", draft, rules)
    return folder / "marsh.tmx"


def write_pond(folder):
    """A map whose one tile of ground is animated."""
    sheet = Image.new("RGB", (128, 56), WAVES[0])
    sheet.paste(WAVES[1], (64, 0, 128, 56))
    sheet.save(folder / "waves.png")
    tanks = "".join(
        f"""<object id="{side}" type="tank" x="{96 * side - 64}" y="28">
          <properties><property name="side" value="{side}"/></properties></object>"""
        for side in (1, 2)
    )
    (folder / "pond.tmx").write_text(
        f"""<map version="1.8" orientation="hexagonal" width="3" height="2" tilewidth="64"
          tileheight="56" hexsidelength="32" staggeraxis="x" staggerindex="odd">
        <tileset firstgid="1" name="waves" tilewidth="64" tileheight="56" tilecount="2" columns="2">
          <image source="waves.png" width="128" height="56"/>
          <tile id="0"><properties><property name="terrain" value="river"/></properties>
            <animation><frame tileid="0" duration="200"/><frame tileid="1" duration="300"/>
            </animation></tile></tileset>
        <layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
        <objectgroup name="Units">{tanks}</objectgroup></map>""",
        encoding="utf-8",
    )
    return folder / "pond.tmx"
