"""Panels as plain values: a screen describes them afresh whenever something has changed.

Sizes are in points, which are pixels in a 1280x720 window at the usual interface scale.
"""

from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Meter, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Choice, Pager, Pressable, Slider
from hexfront.ui.kit.widgets.surface import Place

__all__ = [
    "Button",
    "Choice",
    "Column",
    "Gap",
    "Icon",
    "Meter",
    "Pager",
    "Panel",
    "Place",
    "Pressable",
    "Row",
    "Slider",
    "Text",
    "Widget",
    "heading",
    "note",
]
