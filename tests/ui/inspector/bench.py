"""Scenes for the inspector's tests, and ways to read what it has put on the screen."""

import time

import pytest

TWO_TARGETS = """
    .............
    .............
    .............
    .............
    .............
    .............
    .............
    .............
    blue tank 3,3
    red flak 7,3 hp=3
    red infantry 1,5 hp=3
    neutral town 1,5
"""

SKIRMISH = """
    ...f......h.
    ......f.....
    ..h.........
    .....f...f..
    ............
    .f.....h....
    red hq 0,2
    red factory 1,4
    blue hq 11,3
    blue factory 10,1
    neutral town 5,0
    neutral town 6,5
    red tank 3,2
    red infantry 3,3
    red howitzer 2,3
    red flak 3,4 hp=6
    blue tank 7,2 hp=7
    blue infantry 6,3
    blue chopper 9,4
    blue howitzer 10,3
    set funds_red=12 funds_blue=12
"""
FOGGY = SKIRMISH + "    set fog=true\n"


class Bench:
    """A driver that also waits for the inspector's own questions to be answered."""

    def __init__(self, driver, monkeypatch):
        from hexfront.ui.inspector import numbers, overlay

        self.driver, self.words = driver, {}
        for name in ("label", "tag"):
            monkeypatch.setattr(numbers, name, self._noting(getattr(numbers, name)))
        monkeypatch.setattr(overlay, "tag", numbers.tag)
        driver.window.change_settings(animation="instant", warn_of_idle_units=False)

    def _noting(self, write):
        def write_and_note(text, *rest):
            sprite = write(text, *rest)
            self.words[sprite.picture] = text
            return sprite

        return write_and_note

    def __getattr__(self, name):
        return getattr(self.driver, name)

    @property
    def inspector(self):
        return self.screen.addons[0]

    @property
    def finding(self):
        return self.inspector.inspection.finding

    @property
    def lines(self):
        return self.text.splitlines()

    def calm(self):
        self.tick()
        inspector = self.inspector
        self.until(
            lambda: (
                not (self.screen.busy or inspector.inspection.pending or self._gathering())
                or self.screen.dialogs
            )
        )

    def _gathering(self):
        others = (getattr(each, "query", each) for each in self.screen.addons)
        asked = self.inspector.painter.army, self.inspector.inquiry, *others
        pending = any(getattr(each, "pending", False) for each in asked)
        time.sleep(0.005 * pending)  # ticks cost nothing, and would run out before the answer came
        return pending

    def watch(self, text, players="wedge,wedge"):
        self.battle(text, players, watching=True)
        self.calm()

    def press(self, *keys):
        for key in keys:
            self.driver.press(key)
            self.calm()

    def click(self, *target):
        self.driver.click(*target)
        self.calm()

    def drag_unit(self, start, end):
        self.drag(self.pixel(*start), self.pixel(*end))
        self.calm()

    def sprites(self):
        """All that lies over the units, brought up to date."""
        assert self.screen.surface
        return self.screen.scene.over.sprites

    def written(self, text):
        """The hexes on which these words are drawn."""
        from hexfront.ui.kit.drawing.lettering import label

        picture, grid = label(text, (0, 0), 1).picture, self.screen.scene.grid
        found = (grid.cell_at((s.x, s.y)) for s in self.sprites() if s.picture is picture)
        return sorted(grid.board.at(cell) for cell in found)

    def plates(self):
        """The words of the numbers and plates that are on the board."""
        return {self.words[s.picture] for s in self.sprites() if s.picture in self.words}

    def drawn(self, name):
        """The number on each hex with only G, R or T switched on, read back from the sprites."""
        layers, grid = self.inspector.layers, self.screen.scene.grid
        usual, layers.on = layers.on, layers.on - set("GRT") | {name}
        self.screen.changed()
        sprites, layers.on = self.sprites(), usual
        self.screen.changed()
        return {
            grid.board.at(grid.cell_at((s.x, s.y + 20))): float(self.words[s.picture].lstrip("T"))
            for s in sprites
            if s.picture in self.words
        }

    def assert_drawn(self, name, decision):
        drawn = self.drawn(name)
        rated = {self.state.board.at(r.cell): getattr(r, name) for r in decision.ratings.rows()}
        assert len(drawn) > len(rated) / 5
        assert drawn == pytest.approx({at: rated[at] for at in drawn}, abs=0.501)

    def after(self, line, count=1):
        """The pieces of text that follow this one on the panels."""
        start = self.lines.index(line) + 1
        return self.lines[start : start + count]
