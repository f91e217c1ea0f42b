"""What a frame costs with 20 and with 1000 units a side, with the inspector's overlay on.

    python -m ai.benchmarks.frames

It draws on the display if there is one, else through EGL.
"""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import TYPE_CHECKING
from unittest.mock import patch

from msgspec.structs import replace

from hexfront.authoring.library import find_map
from hexfront.cli.terminal import say, say_table
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.ui.kit.display import use_display_or_egl
from hexfront.ui.launch import favour_frames

from .targets import require, scratch_home

if TYPE_CHECKING:
    from hexfront.ui.app import App

MAPS = Path(__file__).resolve().parents[2] / "tests" / "data" / "maps"
ZOOM = 0.5
FRAMES = 60
TICK = 1 / 60


def frame(
    window: "App", change: Callable[[], object], clock: Callable[[], float] = process_time
) -> float:
    """The milliseconds from an input to the finished picture: of CPU, over all threads."""
    start = clock()
    change()
    window.on_draw()
    window.ctx.finish()
    return (clock() - start) * 1000


def battle(name: str, player: str, watching: bool) -> Game:
    game = Game.from_map(MAPS / f"{name}.tmx", {0: Seat(player), 1: Seat(player)})
    return Game(game.match, watching=watching)


def overlay_frames(window: "App", name: str) -> dict[str, float]:
    from hexfront.ui.kit.drawing.sprites import SpriteBatch

    screen = window.start(battle(name, "wedge", watching=True))
    frame(window, lambda: None)
    while not screen.viewpoint.held:
        screen.update(TICK)
    frame(window, screen.changed)
    assert screen.scene.over.sprites, "the overlay is not being drawn"
    camera = screen.scene.camera
    camera.zoom = ZOOM
    camera.look_at(screen.scene.over.sprites[-1][1:3])
    frame(window, screen.changed)

    written = SpriteBatch.sprites_written
    still = [frame(window, lambda: None) for _ in range(FRAMES)]
    frame(window, screen.changed)
    rebuilt = SpriteBatch.sprites_written - written

    x, y = camera.area.centre
    places = iter([(x + 50 * (step % 7 - 3), y + 60 * (step % 3 - 1)) for step in range(FRAMES)])
    hovering = [frame(window, lambda: screen.mouse_moved(next(places))) for _ in range(FRAMES)]
    ways = iter(["shift+right", "shift+down", "shift+left", "shift+up"] * FRAMES)
    panning = [frame(window, lambda: screen.key_pressed(next(ways))) for _ in range(FRAMES)]
    army = screen.view.army.of_side(0)
    camera.look_at(screen.scene.grid.centre(army[len(army) // 2].cell))
    crowded = [frame(window, screen.changed) for _ in range(FRAMES)]
    return {
        "Redraw, CPU ms": median(still),
        "Redraw in the thick of the army, CPU ms": median(crowded),
        "Hover, CPU ms": median(hovering),
        "Pan, CPU ms": median(panning),
        "Sprites rebuilt when nothing changed": rebuilt,
    }


def cost_of_ambience(window: "App") -> float:
    """A frame with moving water and smoking wrecks over one with neither, on a map of sea."""
    screen = window.start(Game.from_map(find_map("gull-islands")))
    screen.dialogs.clear()
    frame(window, screen.changed)
    screen.scene.leave_wrecks(replace(unit, id=-1) for unit in screen.view.army)
    lively, still = [], []
    for _ in range(FRAMES):
        lively.append(frame(window, lambda: screen.update(TICK)))
        with patch.object(screen.scene.ambience, "draw"):
            still.append(frame(window, lambda: screen.update(TICK)))
    return median(lively) / median(still)


def turn_frames(window: "App", name: str, level: str) -> dict[str, float]:
    """One whole turn with its animations skipped, which is the heaviest load."""
    screen = window.start(battle(name, level, watching=False))
    frame(window, lambda: None)
    screen.key_pressed("s")
    side, times = screen.view.to_move, [0.0]
    while screen.view.to_move == side:
        times.append(frame(window, lambda: screen.update(TICK), perf_counter))
    return {f"Longest frame of a turn of {level}, ms on the clock": max(times)}


def hidden_window() -> "App":
    use_display_or_egl()
    from hexfront.ui.app import App

    return App(visible=False)


@scratch_home()
def main() -> None:
    window = hidden_window()
    favour_frames()
    small, large = (
        overlay_frames(window, name)
        | turn_frames(window, name, "veteran")
        | turn_frames(window, name, "marshal")
        for name in ("armies-20", "armies-1000")
    )
    say(f"{window.width}x{window.height} at zoom {ZOOM}, drawn by {window.ctx.info.RENDERER}")
    rows = [
        (what, f"{few:.1f}", f"{large[what]:.1f}", f"{large[what] / few:.2f}" if few else "")
        for what, few in small.items()
    ]
    say_table("", ("", ">20 a side", ">1000 a side", ">Ratio"), rows)
    ambience = cost_of_ambience(window)
    say(f"With water and smoke, over without: {ambience:.2f}")
    require({"water and smoke add at most a fifth to a frame": ambience <= 1.2})


if __name__ == "__main__":
    main()
