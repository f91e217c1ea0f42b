"""The cast: flat busts in inked layers, each known by its outline and one colour."""

from collections.abc import Callable, Iterator

from PIL import Image, ImageChops

from hexfront.ui.kit.palette import Colour

from .colours import GLASS, GOLD, GUNMETAL, INK, RUBBER, SKIN, STEEL, TIMBER, WHITE, mix
from .pen import CLEAR, Pen, finish, outlined, star

SIZE = 192
EYE_LINE = 92
LIPS = (150, 66, 66)


class Bust:
    """Layers from the back to the front."""

    def __init__(self, backdrop: Colour, skin: Colour) -> None:
        self.skin, self.shade = skin, mix(skin, (110, 50, 50), 0.3)
        self._layers: list[tuple[Pen, bool]] = []
        pen = self.flat()
        pen.box((0, 0), (SIZE, SIZE), backdrop)
        pen.disc((96, 92), 80, mix(backdrop, WHITE, 0.2))

    def inked(self) -> Pen:
        self._layers.append((Pen(SIZE), True))
        return self._layers[-1][0]

    def flat(self) -> Pen:
        self._layers.append((Pen(SIZE), False))
        return self._layers[-1][0]

    def coat(self, colour: Colour, half_width: float = 70) -> Pen:
        pen = self.inked()
        pen.box((96 - half_width, 152), (96 + half_width, 260), colour, 36)
        pen.box((80, 128), (112, 164), self.shade, 12)
        for way in (-1, 1):
            lapel = [(96 + way * 17, 146), (96 + way * 38, 154), (96 + way * 24, 180), (96, 166)]
            pen.polygon(lapel, mix(colour, INK, 0.3))
        return pen

    def head(self, half_width: float, chin: float = 144, jaw: float = 34) -> Pen:
        pen = self.inked()
        for way in (-1, 1):
            pen.disc((96 + way * (half_width + 1), 99), 8, self.shade)
        pen.box((96 - half_width, 40), (96 + half_width, chin), self.skin, jaw)
        pen.line([(97, 98), (101, 111), (94, 113)], 3, self.shade)
        return pen

    def image(self) -> Image.Image:
        picture = finish(*(outlined(p.image, 2.5) if ink else p.image for p, ink in self._layers))
        frame = Pen(SIZE)
        frame.box((0, 0), (SIZE, SIZE), WHITE, 24)
        picture.putalpha(ImageChops.darker(picture.getchannel("A"), finish(frame.image).split()[3]))
        return picture


def _eye(pen: Pen, x: float, height: float = 6, glance: float = 0) -> None:
    pen.box((x - 8, EYE_LINE - height), (x + 8, EYE_LINE + height), WHITE, height)
    pen.disc((x + glance, EYE_LINE), min(4.4, height), INK)
    pen.disc((x + glance + 1.5, EYE_LINE - 1.5), 1.2, WHITE)
    pen.line([(x - 8, EYE_LINE - height + 1), (x + 8, EYE_LINE - height + 1)], 2.6, INK)


def _brows(pen: Pen, colour: Colour, frown: float, width: float = 4, y: float = 79) -> None:
    for way in (-1, 1):
        pen.line([(96 + way * 9, y + frown), (96 + way * 27, y - frown)], width, colour)


def _okoro() -> Bust:
    bust, olive = Bust((196, 140, 60), (134, 86, 60)), (104, 122, 72)
    hair = bust.inked()
    for x, y in ((56, 92), (136, 92), (58, 112), (134, 112)):
        hair.disc((x, y), 14, (44, 34, 40))
    coat = bust.coat(olive)
    for y in (170, 179):
        coat.line([(38, y + 6), (47, y), (56, y + 6)], 4, GOLD)
    coat.line([(112, 168), (128, 180)], 2, WHITE)
    coat.box((124, 177), (142, 186), STEEL, 4)
    face = bust.head(37)
    _eye(face, 79)
    _eye(face, 113)
    _brows(face, INK, 0.5, y=80)
    face.polygon([(80, 121), (112, 121), (106, 131), (96, 134), (86, 131)], (84, 36, 40))
    face.box((83, 121), (109, 127), WHITE, 2)
    helmet = bust.inked()
    helmet.box((50, 20), (142, 110), olive, 45)
    helmet.box((40, 72), (152, 120), CLEAR)
    helmet.box((43, 63), (149, 73), mix(olive, INK, 0.3), 5)
    helmet.line([(66, 42), (74, 33), (85, 29)], 4, mix(olive, WHITE, 0.35))
    helmet.polygon(star((96, 48), 10, 4.5), GOLD)
    return bust


def _kessler() -> Bust:
    bust, copper = Bust((70, 150, 160), SKIN), (222, 98, 44)
    hair = bust.inked()
    hair.box((50, 26), (142, 128), copper, 42)
    hair.polygon(
        [(120, 40), (172, 56), (150, 68), (178, 90), (148, 96), (162, 122), (120, 120)], copper
    )
    bust.coat((126, 80, 54), 64)
    scarf = bust.inked()
    scarf.polygon([(112, 146), (150, 132), (186, 136), (172, 146), (184, 158), (146, 152)], STEEL)
    scarf.box((68, 140), (124, 162), WHITE, 11)
    face = bust.head(34, 142)
    _eye(face, 80, 5.5, 2)
    _eye(face, 113, 5.5, 2)
    face.line([(70, 80), (88, 82)], 3.5, mix(copper, INK, 0.4))
    face.line([(104, 80), (113, 75), (123, 77)], 3.5, mix(copper, INK, 0.4))
    face.line([(86, 125), (98, 127), (107, 124), (112, 119)], 3.5, LIPS)
    for spot in ((73, 106), (80, 109), (75, 112), (119, 106), (112, 109)):
        face.disc(spot, 1.3, bust.shade)
    bust.inked().polygon(
        [(58, 84), (60, 46), (96, 30), (132, 46), (134, 84), (122, 66), (70, 66)], copper
    )
    goggles = bust.inked()
    goggles.box((54, 48), (138, 58), RUBBER, 3)
    for x in (79, 113):
        goggles.disc((x, 52), 15, GOLD)
        goggles.disc((x, 52), 11, GLASS)
        goggles.line([(x - 5, 52), (x + 1, 46)], 2.5, WHITE)
    return bust


def _pell() -> Bust:
    bust, silver = Bust((128, 108, 170), (246, 200, 176)), (232, 232, 238)
    hair = bust.inked()
    for x, y, radius in ((58, 74, 15), (50, 86, 11), (134, 74, 15), (142, 86, 11)):
        hair.disc((x, y), radius, silver)
    coat = bust.coat((92, 84, 96), 58)
    coat.polygon([(82, 158), (110, 158), (96, 196)], WHITE)
    coat.polygon([(78, 156), (114, 174), (114, 156), (78, 174)], (190, 52, 62))
    coat.disc((96, 165), 4.5, (140, 36, 48))
    face = bust.head(33, 148, 32)
    face.disc((96, 62), 33, bust.skin)
    for y in (52, 60):
        face.line([(82, y + 1), (96, y - 1), (110, y + 1)], 2, bust.shade)
    for x in (79, 113):
        face.disc((x, EYE_LINE), 14.5, INK)
        face.disc((x, EYE_LINE), 12, mix(GLASS, WHITE, 0.5))
        face.disc((x, EYE_LINE + 1), 3.6, INK)
    face.line([(92, 90), (100, 90)], 2.5, INK)
    _brows(face, silver, -2.5, 5.5, 73)
    face.line([(91, 135), (101, 135)], 3, LIPS)
    moustache = bust.inked()
    for way in (-1, 1):
        curl = [(0, 117), (13, 116), (24, 124), (31, 121), (25, 130), (10, 128), (0, 123)]
        moustache.polygon([(96 + way * x, y) for x, y in curl], silver)
    return bust


def _haldor() -> Bust:
    bust, flax, fur = Bust((96, 128, 168), (244, 190, 160)), (226, 196, 120), (150, 132, 120)
    coat = bust.coat(GUNMETAL, 88)
    for x in (18, 142):
        coat.box((x, 160), (x + 32, 170), GOLD, 4)
    braids = bust.inked()
    for way in (-1, 1):
        for link in range(6):
            centre = 96 + way * (47 - link * 1.5 + link % 2 * 3), 100 + 14 * link
            braids.disc(centre, 10, mix(flax, TIMBER, 0.4 * (link % 2)))
    face = bust.head(42, 146, 26)
    for x in (70, 122):
        face.disc((x, 112), 8, mix(bust.skin, (230, 90, 90), 0.3))
    _eye(face, 78, 4.5)
    _eye(face, 114, 4.5)
    _brows(face, mix(flax, INK, 0.5), 3, 5, 81)
    face.line([(83, 129), (89, 126), (103, 126), (109, 129)], 3.6, LIPS)
    face.line([(126, 98), (119, 116)], 2.2, bust.shade)
    hat = bust.inked()
    hat.box((54, 14), (138, 60), mix(fur, INK, 0.35), 18)
    for x in range(56, 137, 16):
        hat.disc((x, 50), 12, fur)
        hat.disc((x, 60), 11, fur)
    hat.polygon([(86, 42), (106, 42), (106, 55), (96, 65), (86, 55)], STEEL)
    return bust


def _quill() -> Bust:
    bust, khaki, black = Bust((88, 150, 104), (214, 156, 112)), (196, 168, 112), (48, 38, 40)
    coat = bust.coat(khaki, 66)
    coat.polygon([(90, 166), (102, 166), (105, 196), (87, 196)], (70, 60, 120))
    coat.disc((136, 177), 8, GOLD)
    coat.box((124, 179), (148, 196), mix(khaki, INK, 0.3))
    face = bust.head(39, 146, 38)
    for x in (57, 128):
        face.box((x, 66), (x + 7, 100), black, 2)
    _eye(face, 79, 6, 2)
    face.line([(105, 94), (113, 90), (122, 94)], 3.2, INK)
    face.line([(69, 79), (78, 75), (88, 78)], 4, black)
    face.line([(104, 83), (123, 82)], 4, black)
    for way in (-1, 1):
        face.line([(96 + way * 3, 118), (96 + way * 13, 119), (96 + way * 20, 115)], 3, black)
    face.polygon([(81, 125), (113, 123), (105, 134), (90, 135)], WHITE)
    face.polygon([(101, 124), (107, 124), (106, 131), (101, 132)], GOLD)
    pencil = bust.inked()
    pencil.line([(132, 94), (158, 76)], 6, GOLD)
    pencil.disc((159, 75), 3.4, (236, 130, 140))
    cap = bust.inked()
    cap.polygon([(54, 62), (50, 38), (86, 20), (104, 28), (126, 24), (140, 72)], khaki)
    cap.line([(56, 59), (137, 69)], 7, mix(khaki, INK, 0.4))
    cap.disc((70, 44), 5, GOLD)
    return bust


def _sayo() -> Bust:
    bust, moss, black = Bust((62, 72, 110), (240, 204, 164)), (74, 104, 92), (34, 36, 52)
    bust.coat(moss, 62)
    hood = bust.inked()
    hood.box((42, 26), (150, 158), moss, 52)
    hood.polygon([(66, 36), (100, 10), (128, 38)], moss)
    hood.box((53, 42), (139, 150), mix(moss, INK, 0.65), 42)
    face = bust.head(33, 140)
    _eye(face, 80, 4.2, -3)
    _eye(face, 113, 4.2, -3)
    _brows(face, black, 1.5, 3.2, 82)
    fringe = [(60, 92), (61, 54), (96, 38), (131, 54), (133, 96), (122, 68), (108, 76), (104, 62)]
    bust.inked().polygon([*fringe, (84, 76), (82, 62), (68, 74)], black)
    mask, rust = bust.inked(), (176, 84, 70)
    mask.polygon([(60, 112), (96, 106), (132, 112), (128, 142), (96, 168), (64, 142)], rust)
    for y in (124, 139):
        mask.line([(74, y), (96, y + 7), (118, y)], 2.4, mix(rust, INK, 0.35))
    glasses = bust.inked()
    glasses.box((126, 175), (146, 182), RUBBER)
    for x in (124, 148):
        glasses.disc((x, 179), 10, RUBBER)
        glasses.disc((x, 179), 6, GLASS)
    return bust


def _wren() -> Bust:
    bust, mouse, olive = Bust((150, 176, 120), SKIN), (150, 108, 72), (122, 134, 88)
    tube = bust.inked()
    tube.line([(128, 190), (162, 96)], 20, GUNMETAL)
    tube.polygon([(150, 96), (172, 62), (174, 104)], (190, 52, 62))
    hair = bust.inked()
    for way in (-1, 1):
        hair.polygon(
            [(96 + way * x, y) for x, y in ((26, 74), (50, 112), (36, 108), (30, 124))], mouse
        )
    bust.coat(olive, 52).line([(64, 158), (112, 196)], 7, TIMBER)
    face = bust.head(32, 142, 32)
    for x in (74, 118):
        face.disc((x, 114), 7, mix(SKIN, (230, 90, 90), 0.3))
    _eye(face, 81, 8, -1)
    _eye(face, 111, 8, -1)
    face.disc((97, 127), 4.5, LIPS)
    helmet = bust.inked()
    helmet.box((44, 22), (146, 120), olive, 50)
    helmet.polygon([(30, 86), (160, 68), (160, 130), (30, 130)], CLEAR)
    helmet.line([(38, 83), (153, 67)], 9, mix(olive, INK, 0.3))
    for x, y in ((63, 44), (73, 40), (76, 50), (66, 54)):
        helmet.disc((x, y), 5.5, WHITE)
    helmet.disc((69.5, 47), 4, GOLD)
    return bust


def _holt() -> Bust:
    bust, grizzled, claret = Bust((176, 110, 92), (232, 176, 140)), (110, 92, 84), (140, 44, 58)
    coat = bust.coat((104, 122, 72), 84)
    for y in (166, 175, 184):
        coat.line([(24, y), (35, y + 7), (46, y)], 4, WHITE)
    coat.line([(122, 160), (134, 178), (150, 182)], 2.5, WHITE)
    coat.box((146, 177), (164, 187), STEEL, 5)
    face = bust.head(41, 150, 20)
    _eye(face, 78, 5)
    _eye(face, 114, 5)
    _brows(face, grizzled, -1, 7, 80)
    face.line([(96, 142), (96, 148)], 2, bust.shade)
    moustache = bust.inked()
    moustache.polygon([(80, 116), (112, 116), (124, 134), (96, 129), (68, 134)], grizzled)
    beret = bust.inked()
    beret.box((50, 24), (154, 62), claret, 19)
    beret.disc((140, 60), 16, claret)
    beret.box((54, 56), (128, 65), RUBBER, 3)
    beret.disc((74, 43), 8, GOLD)
    return bust


def _stranger() -> Bust:
    """For an officer with no picture."""
    bust = Bust(GUNMETAL, RUBBER)
    pen = bust.flat()
    pen.box((28, 150), (164, 260), RUBBER, 36)
    pen.box((60, 50), (132, 146), RUBBER, 34)
    pen.polygon([(56, 74), (44, 40), (96, 24), (148, 40), (136, 74)], RUBBER)
    pen.polygon(star((96, 50), 11, 5), STEEL)
    return bust


CAST: dict[str, Callable[[], Bust]] = {
    "okoro": _okoro,
    "kessler": _kessler,
    "pell": _pell,
    "haldor": _haldor,
    "quill": _quill,
    "sayo": _sayo,
    "wren": _wren,
    "holt": _holt,
    "stranger": _stranger,
}


def draw_portraits() -> Iterator[tuple[str, Image.Image]]:
    for name, draw in CAST.items():
        yield name, draw().image()
