"""How buildings and units look on the board."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from hexfront.authoring.own_art import piece_image
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.state import Arrival, State
from hexfront.storage.pictures import decode_png
from hexfront.text.translation import tr
from hexfront.ui.board.marks import tag
from hexfront.ui.board.signs import unit_signs
from hexfront.ui.kit import theme
from hexfront.ui.kit.assets import building_image, icon_image, portrait_image, unit_image
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import Picture, icon, picture_of
from hexfront.ui.kit.drawing.shapes import rectangle
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.drawing.typefaces import font
from hexfront.ui.kit.palette import side_name

UNIT_SIZE = 128
_BUILDING_SIZE = 118
_BADGE = 40


def unit_picture(rules: RuleSet, kind: str, side: int, spent: bool = False) -> Picture:
    sprite = rules.units[kind].sprite or kind
    png = rules.pictures.get(sprite)
    picture = _own_piece(png, side) if png else picture_of(unit_image(sprite, side))
    return _spent(picture) if spent else picture


def building_picture(rules: RuleSet, kind: str, side: int | None) -> Picture:
    sprite = rules.buildings[kind].sprite or kind
    png = rules.pictures.get(sprite)
    return _own_piece(png, side) if png else picture_of(building_image(sprite, side))


def officer_picture(rules: RuleSet, name: str) -> Picture:
    """No officer, or one with no portrait, is a stranger."""
    portrait = rules.officers[name].portrait if name in rules.officers else ""
    png = rules.pictures.get(portrait)
    return _own_portrait(png) if png else picture_of(portrait_image(portrait or name))


def site_sprites(view: State, cell: Cell, at: Point) -> list[Sprite]:
    """The building and any exit on a hex."""
    sprites = []
    if site := view.board.sites.get(cell):
        picture = building_picture(view.rules, site.kind, view.owners.get(cell))
        # Faint under a unit, whose silhouette would be lost in a building of its own colour.
        colour = theme.faded(theme.WHITE, 0.6 if view.army.at(cell) else 1)
        sprites.append(Sprite(picture, *at, _BUILDING_SIZE, _BUILDING_SIZE, colour))
    leavers = [side for side, exit_cell in view.scenario.objectives.exits if exit_cell == cell]
    sprites += [Sprite(icon(f"exit_{side_name(side)}"), *at, 72, 72) for side in leavers[:1]]
    for place, side in enumerate(leavers):
        sprites.append(_badge(icon(f"emblem_{side_name(side)}"), at, 24 * place - 30, -30))
    return sprites


def key_sprite(at: Point) -> Sprite:
    return _badge(icon("star"), at, 30, -36)


def unit_sprites(
    view: State, unit: Unit, at: Point, faces_left: bool, opacity: float = 1
) -> list[Sprite]:
    """A unit with its badges. One that has acted is grey while its side is to move."""
    spent = unit.acted and unit.side == view.to_move and not view.outcome
    picture = unit_picture(view.rules, unit.kind, unit.side, spent)
    sprites = [Sprite(picture, at[0], at[1] - 3, UNIT_SIZE * (-1 if faces_left else 1), UNIT_SIZE)]
    sprites += unit_signs(view, unit, at)
    if unit.vip:
        sprites.append(_badge(icon("crown"), at, 0, -46))
    if unit.rank:
        sprites.append(_badge(icon(f"rank_{unit.rank}"), at, 36, -14))
    if unit.cargo:
        sprites.append(_badge(icon("cargo"), at, -29, 33))
        if len(unit.cargo) > 1:
            sprites.append(label(str(len(unit.cargo)), (at[0] - 29, at[1] + 33), 28))
    if unit.capture_progress and (building := view.scenario.ground.buildings.get(unit.cell)):
        sprites += capture_flag(at, unit.side, unit.capture_progress / building.capture)
    sprites += hp_sprites(unit, at)
    if opacity < 1:
        return [each._replace(colour=theme.faded(each.colour, opacity)) for each in sprites]
    return sprites


def hp_sprites(unit: Unit, at: Point) -> list[Sprite]:
    return [_badge(_hp_badge(unit.hp), at, 29, 33)] if unit.hp < MAX_HP else []


def capture_flag(at: Point, side: int, share: float) -> list[Sprite]:
    """A flag that climbs its pole as the capture goes on."""
    pole = Box(at[0] - 52, at[1] - 40, 8, 68)
    risen = pole.height * min(1, share)
    return [
        rectangle(pole.inset(-3), theme.INK),
        rectangle(Box(pole.left, pole.bottom - risen, pole.width, risen), theme.GOLD),
        Sprite(icon(f"flag_{side_name(side)}"), pole.left + 17, pole.bottom - risen + 2, 38, 38),
    ]


def sighting_sprites(view: State, unit: Unit, at: Point, faces_left: bool) -> list[Sprite]:
    """A last-seen marker."""
    shade = unit_sprites(view, unit, at, faces_left, 0.4)[0]
    return [shade, label("?", (at[0] + 28, at[1] + 28), 40, theme.side_text_colour(unit.side))]


def arrival_sprites(view: State, arrival: Arrival, at: Point, faces_left: bool) -> list[Sprite]:
    """A unit that has yet to come, and its round. Only that shows while another has the hex."""
    unit = arrival.unit
    shade = [] if view.army.at(unit.cell) else unit_sprites(view, unit, at, faces_left, 0.4)
    words, plate = tr("Round {round}", round=arrival.round), theme.side_text_colour(unit.side)
    return [*shade, tag(words, (at[0], at[1] + 40), 21, plate)]


def quarry_sprite(at: Point) -> Sprite:
    return _badge(icon("goal"), at, 0, -46)


def _badge(picture: Picture, at: Point, dx: float, dy: float) -> Sprite:
    return Sprite(picture, at[0] + dx, at[1] + dy, _BADGE, _BADGE)


@lru_cache(1024)
def _own_piece(png: bytes, side: int | None) -> Picture:
    """With the side's emblem, so that it reads without colour as the game's own do."""
    image = piece_image(png, side).copy()
    if side is not None:
        emblem = icon_image(f"emblem_{side_name(side)}").resize((28, 28), Image.Resampling.LANCZOS)
        image.alpha_composite(emblem, (50, 90))
    return Picture(image)


@lru_cache(64)
def _own_portrait(png: bytes) -> Picture:
    return Picture(ImageOps.fit(decode_png(png), (192, 192), centering=(0.5, 0.25)))


@lru_cache(1024)
def _spent(picture: Picture) -> Picture:
    image = picture.image
    dull = ImageEnhance.Brightness(ImageEnhance.Color(image).enhance(0.4)).enhance(0.72)
    dull.putalpha(image.getchannel("A"))
    return Picture(dull)


@cache
def _hp_badge(hp: int) -> Picture:
    image = Image.new("RGBA", (192, 192), (*theme.INK[:3], 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((12, 4, 180, 188), 52, theme.INK)
    pen.text((96, 156), str(hp), theme.BAD if hp <= 3 else theme.WHITE, font(172, True), "ms")
    return Picture(image.reduce(3))
