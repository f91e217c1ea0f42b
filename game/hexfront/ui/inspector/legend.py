"""What each layer's marks mean. Each entry is also the layer's switch, and names its key."""

from collections.abc import Mapping
from dataclasses import replace

from hexfront.players.wording import figure
from hexfront.ui.board.marks import hex_mark
from hexfront.ui.inspector import numbers, palette
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.layers import RATED, Layers
from hexfront.ui.inspector.overlay import Overlay
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.shapes import ring
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.keys import BINDINGS
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Pressable

_MEANINGS = {"G": "geography", "R": "risk", "T": "total"}
_CHIP = 34


def legend(
    overlay: Overlay, finding: Finding | None, actions: Mapping[str, Callback], roomy: bool = True
) -> Widget:
    """With no actions it is a plain legend, of the layers that are on.

    Else most of it is folded away, to leave the room to the terms.
    """
    grid, layers = overlay.scene.grid, overlay.layers
    written = numbers.names_written(layers, overlay.scale)

    def entry(
        name: str, *face: Widget, lit: bool | None = None, keyed: bool = True
    ) -> Widget | None:
        lit = name in layers.on if lit is None else lit
        if name not in actions and not lit:
            return None
        binding = BINDINGS[name]
        key = Text(key_for(name), 10, theme.MUTED) if name in actions and keyed else None
        if not lit:
            face = (Text(binding.label, 12, theme.FAINT),)
        row = Row([*face, Gap(grow=True), key], gap=3)
        fill = theme.CONTROL if lit and actions else theme.CARD
        press = actions.get(name)
        return Pressable(name, binding.label, row, press, fill, pad=6, pad_y=3, grow=True)

    def words(text: str) -> Text:
        return Text(text, 12)

    hexagon = hex_mark(grid, grid.board.cells[0], theme.WHITE, "outline").picture

    def number(name: str) -> Widget | None:
        meaning = Text(_MEANINGS[name] if name in written else "zoom in", 11)
        letter = Text(name, 12, palette.INKS[name], True)
        return entry(name, letter, meaning, lit=name in layers.numbers)

    course = entry(
        "course",
        *(Icon(icon("crosshair"), 17), words("goal ")),
        *(Icon(palette.diamond_picture(), 14), words("noted ")),
        *(Text("→", 12, bold=True), words("path ")),
        *(Icon(ring((0, 0), 1, theme.WHITE, 12).picture, 13), words("waypoint")),
    )
    wedge = entry("wedge", Icon(hexagon, 14, palette.WEDGE), words("Wedge"))
    threats = entry("threats", Text("- -►", 11, palette.THREAT, True), words("Threat, share"))
    army = entry("army", Text("→", 12, palette.ARMY, True), words("Army's goals"))
    notation = entry("coordinates", words(layers.coordinates or ""), lit=bool(layers.coordinates))
    heat = entry("heat", *_heat(layers, finding), lit=bool(layers.heat))
    rows = [[*map(number, _MEANINGS)], [heat], [course], [wedge, threats], [army, notation]]
    if actions:
        unfolded = "legend" in layers.on
        chips = (
            entry(name, Text(name, 12, palette.INKS[name], True), keyed=False) for name in RATED
        )
        letters = [replace(chip, grow=False, width=_CHIP) for chip in chips if chip]
        worth = entry("worth", words("Worth"), keyed=False)
        fold = entry("legend", words("Layers ▼" if unfolded else "Layers ▲"), lit=True, keyed=False)
        rows = (
            [*rows, [worth, fold]]
            if unfolded
            else [[heat if roomy else None], [*letters, worth, fold]]
        )
    return Column([Row(row, gap=3) for row in rows if any(row)], gap=3)


def _heat(layers: Layers, finding: Finding | None) -> list[Widget]:
    ratings, ends = finding and finding.decision.ratings, ["low", "high"]
    if ratings and layers.heat and len(ratings.cells):
        values = numbers.column(ratings, layers.heat)
        low, high = palette.heat_range(values)
        below, above = bool(values.min() < low), bool(values.max() > high)
        ends = ["≤" * below + figure(low), "≥" * above + figure(high)]
    return [
        Text(f"Heat of {layers.heat}  ", 12),
        Text(ends[0], 11, theme.MUTED),
        Icon(palette.ramp_picture(), 11),
        Text(ends[1], 11, theme.MUTED),
    ]
