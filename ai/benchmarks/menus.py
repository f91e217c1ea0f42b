"""What the menus cost with 3,000 saves and as many maps, against 3 of each.

Run `python -m ai.benchmarks.menus` from the checkout. It fails if a menu misses its target.
"""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import TYPE_CHECKING

from hexfront.authoring.library import find_map, own_maps_folder
from hexfront.cli.terminal import say_table
from hexfront.local.game import Game
from hexfront.ui.kit.display import use_display_or_egl

if TYPE_CHECKING:
    from hexfront.ui.app import App

FEW, MANY, REPEATS = 3, 3000, 5
MOST_RATIO = 3


def fill(count: int) -> None:
    bundled = find_map("ash-ford")
    save = Game.from_map(bundled).save("0")
    own_maps_folder().mkdir(exist_ok=True)
    for number in range(count):
        shutil.copy(bundled, own_maps_folder() / f"{number}.tmx")
        if number:
            shutil.copy(save, save.with_stem(str(number)))


def milliseconds(window: "App") -> dict[str, float]:
    """Of CPU, from the title screen to the finished picture of each menu."""

    def timed(show: Callable[[], object]) -> float:
        for each in (window.show_title, show):
            began = process_time()
            each()
            window.on_draw()
            window.ctx.finish()
        return 1000 * (process_time() - began)

    menus = {
        "The title screen": window.show_title,
        "Load or replay": window.open_saves,
        "Missions": window.show_missions,
        "Skirmish": window.show_skirmish,
    }
    return {name: median(timed(show) for _ in range(REPEATS)) for name, show in menus.items()}


def main(home: Path) -> None:
    os.environ["HEXFRONT_HOME"] = str(home)
    use_display_or_egl()
    from hexfront.ui.app import App

    window, times = App(visible=False), []
    for count in (FEW, MANY):
        fill(count)
        times.append(milliseconds(window))
    few, many = times
    rows = [(n, f"{few[n]:.0f}", f"{many[n]:.0f}", f"{many[n] / few[n]:.1f}") for n in few]
    say_table("CPU time in ms", ("", f">{FEW}", f">{MANY:,}", ">Ratio"), rows)
    if slow := [name for name in few if many[name] > MOST_RATIO * few[name]]:
        raise SystemExit(f"Over {MOST_RATIO} times the plain case: {', '.join(slow)}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
