"""What the menus cost with 3,000 saves and as many maps, against 3 of each.

Run `python -m ai.benchmarks.menus` from the checkout. It fails if a menu misses its target.
"""

import shutil
from collections.abc import Callable
from statistics import median

from hexfront.authoring.library import find_map, own_maps_folder
from hexfront.cli.terminal import say_table
from hexfront.local.game import Game

from .frames import frame, hidden_window
from .targets import require, scratch_home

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


@scratch_home()
def main() -> None:
    window, times = hidden_window(), []
    menus = {
        "The title screen": window.show_title,
        "Load or replay": window.open_saves,
        "Missions": window.show_missions,
        "Skirmish": window.show_skirmish,
    }

    def timed(show: Callable[[], object]) -> float:
        """From the title screen to the finished picture of a menu."""
        frame(window, window.show_title)
        return frame(window, show)

    for count in (FEW, MANY):
        fill(count)
        times.append({n: median(timed(show) for _ in range(REPEATS)) for n, show in menus.items()})
    few, many = times
    rows = [(n, f"{few[n]:.0f}", f"{many[n]:.0f}", f"{many[n] / few[n]:.1f}") for n in few]
    say_table("CPU time in ms", ("", f">{FEW}", f">{MANY:,}", ">Ratio"), rows)
    require({f"{n}: at most {MOST_RATIO} times": many[n] <= MOST_RATIO * few[n] for n in few})


if __name__ == "__main__":
    main()
