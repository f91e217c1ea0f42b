"""Things to scatter over a map. They stand low on a hex, so that none is taken for its terrain."""

from collections.abc import Callable, Iterator

from PIL import Image

from hexfront.ui.kit.palette import Colour

from .camera import Photo
from .pen import finish, outlined, regular
from .scenery import BARK, FLORA, SNOW, VIEW
from .solids import Solid, ball, box, moved, rod

SIZE = 112
_WOOD, _STRAW, _STONE = (150, 116, 80), (226, 194, 104), (188, 184, 176)
_COAL, _RED, _ORANGE, _CREAM = (52, 52, 60), (200, 72, 60), (230, 136, 48), (236, 226, 200)

Prop = list[Solid]


def _boulders(rock: Colour, cap: Colour | None = None) -> Prop:
    stones = [((-7, 3, 4), (11, 9, 10)), ((10, -2, 2), (8, 7, 7)), ((-1, -11, 1), (5, 4, 4))]
    tops = [((x, y, z + 0.45 * c), (0.8 * a, 0.8 * b, 0.7 * c)) for (x, y, z), (a, b, c) in stones]
    return [*(ball(*each, rock) for each in stones), *(ball(*each, cap) for each in tops if cap)]


def _bush(leaves: Colour, fruit: Colour) -> Prop:
    lobes = [ball((-9, 0, 6), 8, leaves), ball((1, 2, 9), 10, leaves), ball((10, -2, 5), 7, leaves)]
    return lobes + [ball(at, 1.9, fruit) for at in ((-9, -7, 9), (0, -6, 14), (10, -8, 7))]


def _fence(cap: Colour = _WOOD) -> Prop:
    posts = [rod((x, 0, 0), (x, 0, 16), 1.9, _WOOD) for x in (-21, -7, 7, 21)]
    rails = [rod((-23, 0, z), (23, 0, z), 1.5, paint) for z, paint in ((6, _WOOD), (12.5, cap))]
    return moved([*posts, *rails], (0, 0, 0), turn=12)


def _logs(top: Colour = BARK) -> Prop:
    ends = [(-8, 4, BARK), (0, 4, BARK), (8, 4, BARK), (-4, 11, top), (4, 11, top)]
    logs = [rod((x, -10, z), (x, 10, z), 4, paint) for x, z, paint in ends]
    faces = [rod((x, -10.6, z), (x, -9, z), 2.9, _STRAW) for x, z, _ in ends]
    return moved([*logs, *faces], (0, 0, 0), turn=-25)


def _flowers() -> Prop:
    paints = (_RED, _CREAM, (240, 208, 80), (168, 128, 208))
    spots = [*regular((0, 0), 16, 6, 10), *regular((0, 0), 6, 2, 50)]
    stems = [rod((*at, 0), (*at, 7), 0.9, (84, 132, 76)) for at in spots]
    return stems + [ball((*at, 8), (3.2, 3.2, 2), paints[n % 4]) for n, at in enumerate(spots)]


def _haystacks() -> Prop:
    stack = [rod((0, 0, 0), (0, 0, 9), 10, _STRAW), rod((0, 0, 9), (0, 0, 22), 11, _STRAW, tip=1)]
    return [*moved(stack, (-8, 3, 0)), *moved(stack, (13, -5, 0), scale=0.7)]


def _signpost() -> Prop:
    boards = [box((-3, 14), (-3, -1), (20, 26), _CREAM), box((-14, 3), (-3, -1), (12, 18), _CREAM)]
    return [rod((0, 0, 0), (0, 0, 29), 1.9, _WOOD), *boards]


def _snowman() -> Prop:
    body = [
        ball((0, 0, 8), 10, SNOW),
        ball((0, 0, 22), 7, SNOW),
        rod((0, 0, 27), (0, 0, 34), 4, _COAL),
    ]
    return [
        *body,
        rod((0, -6, 23), (4, -13, 23), 1.7, _ORANGE),
        ball((0, 0, 16.5), (7.5, 7.5, 2), _RED),
    ]


def _sledge() -> Prop:
    runners = [rod((-15, y, 1), (17, y, 1), 1.3, _COAL) for y in (-6, 6)]
    load = [box((-13, 12), (-7, 7), (3, 6), _RED), box((-9, 3), (-5, 5), (6, 15), _WOOD)]
    return moved([*runners, *load], (0, 0, 0), turn=-20)


def _cactus() -> Prop:
    green = (96, 150, 96)
    limbs = [((0, 0, 0), (0, 0, 30)), ((0, 0, 12), (-10, 0, 13)), ((-10, 0, 12), (-10, 0, 23))]
    limbs += [((0, 0, 17), (9, 0, 18)), ((9, 0, 17), (9, 0, 26))]
    return [rod(a, b, 3.4, green, rounding=3) for a, b in limbs]


def _ruin() -> Prop:
    columns = [rod((x, 3, 0), (x, 3, height), 4, _CREAM) for x, height in ((-13, 26), (0, 15))]
    fallen = rod((7, -8, 4), (21, 1, 4), 4, _CREAM)
    return [*columns, box((-19, -7), (-3, 9), (26, 29), _CREAM), fallen]


def _tent() -> Prop:
    return [rod((0, 0, 0), (0, 0, 25), 16, _CREAM, tip=0.8), ball((2, -11, 3), (4, 4, 8), _COAL)]


def _well() -> Prop:
    frame = [rod((x, 0, 0), (x, 0, 22), 1.5, _WOOD) for x in (-10, 10)]
    ring = [rod((0, 0, 0), (0, 0, 8), 10, _STONE), rod((0, 0, 7), (0, 0, 8.5), 6.5, (70, 140, 170))]
    return [*ring, *frame, rod((-12, 0, 21), (12, 0, 21), 1.8, _WOOD)]


def _pumpkins() -> Prop:
    pumpkin = [ball((0, 0, 5), (8, 8, 6), _ORANGE), rod((0, 0, 10), (1, 0, 14), 1.2, (84, 110, 60))]
    spots = ((-11, 2, 1.0), (7, 6, 0.8), (4, -10, 0.7))
    return [each for x, y, size in spots for each in moved(pumpkin, (x, y, 0), scale=size)]


def _stump() -> Prop:
    stump = [
        rod((-6, 2, 0), (-6, 2, 10), 9, BARK, tip=7),
        rod((-6, 2, 9), (-6, 2, 10.6), 5.5, _STRAW),
    ]
    toadstool = [rod((0, 0, 0), (0, 0, 6), 1.5, _CREAM), ball((0, 0, 7), (5, 5, 2.8), _RED)]
    return [*stump, *moved(toadstool, (11, -2, 0)), *moved(toadstool, (4, -12, 0), scale=0.75)]


def _scarecrow() -> Prop:
    cross = [rod((0, 0, 0), (0, 0, 24), 1.4, _WOOD), rod((-13, 0, 20), (13, 0, 20), 2, _STRAW)]
    head = [ball((0, 0, 27), 4, _CREAM), rod((0, 0, 29), (0, 0, 35), 7, _STRAW, tip=1)]
    return [*cross, box((-5, 5), (-3, 3), (10, 23), (92, 120, 168)), *head]


_PROPS: dict[str, tuple[Callable[[], Prop], ...]] = {
    "green": (
        lambda: _boulders(FLORA["green"].rock),
        lambda: _bush(FLORA["green"].leaves[0], _RED),
        *(_fence, _flowers, _haystacks, _signpost),
    ),
    "snow": (
        lambda: _boulders(FLORA["snow"].rock, SNOW),
        lambda: _bush(SNOW, _RED),
        *(lambda: _fence(SNOW), lambda: _logs(SNOW), _snowman, _sledge),
    ),
    "desert": (
        lambda: _boulders(FLORA["desert"].rock),
        lambda: _bush((168, 152, 96), _STRAW),
        *(_cactus, _ruin, _tent, _well),
    ),
    "autumn": (
        lambda: _boulders(FLORA["autumn"].rock, FLORA["autumn"].tuft),
        lambda: _bush(FLORA["autumn"].leaves[0], _STRAW),
        *(_logs, _pumpkins, _stump, _scarecrow),
    ),
}
PROPS_A_CLIMATE = len(_PROPS["green"])


def draw_decoration() -> Iterator[Image.Image]:
    """Each climate's in turn."""
    for climate, props in _PROPS.items():
        for prop in props:
            photo = Photo(moved(prop(), (0, -28, 0), scale=1.25), VIEW, ink=0.2)
            image = finish(
                photo.shadow(0.26), outlined(photo.painted(), 0.7, FLORA[climate].outline)
            )
            margin = (image.width - SIZE) // 2
            yield image.crop((margin, margin, margin + SIZE, margin + SIZE))
