"""A dialog with lines to type in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from string import ascii_letters, digits

from hexfront.spelling import is_letter
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.keymap import KEYMAP, with_keys
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column
from hexfront.ui.kit.widgets.content import Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable

_LETTERS = f"{ascii_letters}{digits} .:/-_"
_PAD_HINT = tr_noop(
    "{key new_letter} adds a letter, {key letter_back} {key "
    "letter_on} change it, and {key erase} erases."
)


@dataclass
class Field:
    """One line of a form, and what has been typed in it."""

    id: str
    label: str
    longest: int
    text: str = ""
    lines: int = 1
    secret: bool = False
    suggested: bool = False
    """Whether the first thing that is typed replaces the text."""


class Form(Dialog):
    """A dialog with lines to type in. Tab goes from field to field, and Enter submits."""

    problem = ""
    """Why it could not be submitted."""

    def __init__(self, screen: Screen, fields: Sequence[Field]) -> None:
        super().__init__(screen)
        self.fields, self.active = fields, fields[0]

    def submit(self) -> None:
        raise NotImplementedError

    def actions(self) -> Mapping[str, Callback]:
        place = self.fields.index(self.active)
        return {
            **super().actions(),
            "erase": self._erase,
            "type_space": lambda: None,
            "paste": self.paste,
            "new_letter": partial(self.typed, _LETTERS[0]),
            "letter_back": partial(self._turn_letter, -1),
            "letter_on": partial(self._turn_letter, 1),
            "press": self.submit,
            "focus_next": partial(self._choose, place + 1),
            "focus_previous": partial(self._choose, place - 1),
        }

    def typed(self, text: str) -> None:
        field = self.active
        letters = (each for each in text[: field.longest] if each.isprintable() or is_letter(each))
        if added := "".join(letters):
            kept = "" if field.suggested else field.text
            field.text = (kept + added)[: field.longest]
            field.suggested = False
        self.screen.changed()

    def paste(self) -> None:
        self.typed(" ".join(self.screen.window.get_clipboard_text().split()))

    def box(self, field: Field) -> Widget:
        active = field is self.active
        words = ("•" * len(field.text) if field.secret else field.text) + "|" * active
        colour = theme.GOLD if field.suggested else theme.TEXT if active else theme.MUTED
        face = Text(words, 15, colour, lines=field.lines)
        choose = partial(self._choose, self.fields.index(field))
        line = Pressable(field.id, field.label, face, choose, theme.INK, pad_y=9)
        hint = note(with_keys(tr(_PAD_HINT))) if active and KEYMAP.on_pad else None
        return Column([note(field.label, 1), line, hint], gap=4)

    def sheet(self, title: str, submit_id: str, submit_label: str) -> list[Widget | None]:
        """The whole content of a form whose text is likely to be pasted."""
        paste, cancel = Button("paste", tr("Paste"), self.paste), self.cancel_button()
        done = Button(submit_id, submit_label, self.submit, primary=True)
        problem = note(self.problem, 3, theme.BAD) if self.problem else None
        boxes = map(self.box, self.fields)
        return [heading(title), *boxes, problem, self.footer(paste, cancel, done)]

    def _choose(self, place: int) -> None:
        self.active = self.fields[place % len(self.fields)]

    def _turn_letter(self, step: int) -> None:
        text = self.active.text
        self.active.text = text[:-1] + _LETTERS[(_LETTERS.find(text[-1:]) + step) % len(_LETTERS)]

    def _erase(self) -> None:
        field = self.active
        field.text, field.suggested = "" if field.suggested else field.text[:-1], False
