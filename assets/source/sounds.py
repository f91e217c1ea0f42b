"""The sounds. Tunes share one key, and what is heard most often is quietest."""

from pathlib import Path

from .solids import Array
from .synth import arranged, noise, pulsed, struck, swelled, tone, write_wav

MIDDLE_C = 261.63


def write_sounds(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for peak, sounds in ((0.16, _interface()), (0.14, _moves()), (0.36, _fire()), (0.26, _tunes())):
        for name, signal in sounds.items():
            write_wav(folder / f"{name}.wav", signal, peak)


def _interface() -> dict[str, Array]:
    return {
        "select": _melody((12, 19), pace=0.045, ring=0.16),
        "click": struck(tone(0.06, 900, 620) + 0.2 * noise(0.06, 1200, 3000), attack=0.001),
        "refuse": _melody((-3, -6), pace=0.1, ring=0.17, brightness=0.45),
    }


def _moves() -> dict[str, Array]:
    steps = [struck(noise(0.09, 180, high) + tone(0.09, 150, 90)) for high in (1100, 800) * 2]
    engine = tone(0.55, 74, 104, brightness=0.7) + 0.4 * noise(0.55, 120, 600)
    return {
        "move_foot": arranged(*((0.12 * index, step) for index, step in enumerate(steps))),
        "move_engine": swelled(pulsed(engine, 26, 0.45)),
        "move_air": swelled(pulsed(noise(0.6, 200, 1100) + 0.3 * tone(0.6, 170, 220), 17, 0.7)),
        "move_sea": swelled(pulsed(noise(0.7, 350, 1700), 4, 0.5) + 0.3 * tone(0.7, 82, 0, 0.5)),
    }


def _fire() -> dict[str, Array]:
    shot = struck(noise(0.11, 400, 2400) + 0.8 * tone(0.11, 260, 110), attack=0.001)
    debris = [
        (0.1 + 0.09 * n, struck(noise(0.14, 500, 1900 - 200 * n)) / (4 + n)) for n in range(4)
    ]
    return {
        "gun": arranged(*((0.075 * n, shot * (1 - 0.08 * n)) for n in range(4))),
        "cannon": arranged((0, shot * 0.7), (0, _boom(0.5, 150, 700))),
        "flak": arranged(*((0.06 * n, _boom(0.12, 240, 1500)) for n in range(6))),
        "howitzer": arranged((0, _boom(0.6, 95, 420)), (0.15, swelled(tone(0.4, 1500, 700)) / 9)),
        "broadside": arranged((0, _boom(0.45, 125, 600)), (0.14, _boom(0.55, 112, 540))),
        "missile": swelled(noise(0.4, 1200, 3600) + 0.3 * tone(0.4, 1400, 600)),
        "rocket": arranged(
            (0, _boom(0.15, 220, 900)),
            (0.02, 0.6 * swelled(noise(0.5, 700, 2400) + 0.2 * tone(0.5, 380, 900))),
        ),
        "explosion": arranged((0, _boom(1.0, 110, 480)), (0, _boom(0.3, 170, 1400) / 2), *debris),
    }


def _tunes() -> dict[str, Array]:
    knock = struck(tone(0.09, 330, 240, 0.4) + 0.4 * noise(0.09, 700, 2200), attack=0.001)
    fanfare = _melody((-5, 0, 4, 7, 4, 7), pace=0.13, ring=0.4, brightness=0.45)
    lament = _melody((7, 5, 3, 2), pace=0.26, ring=0.7)
    return {
        "capture": _melody((7, 12, 16, 19), pace=0.075, ring=0.45),
        "build": arranged((0, knock), (0.11, knock), (0.24, _melody((7, 12), 0.02, 0.45) / 2)),
        "repair": _melody((16, 19, 24), pace=0.06, ring=0.28, brightness=0.1),
        "promotion": _melody((7, 7, 12, 16, 24), pace=0.08, ring=0.5, brightness=0.5),
        "power": arranged(
            (0, swelled(tone(0.5, 110, 330, 0.5)) / 2),
            (0.4, _melody((-12, 0, 7, 14), 0.02, 1.1, 0.6)),
        ),
        "lament": _melody((-5, 0, -5, -9), pace=0.3, ring=0.9, brightness=0.35),
        "turn": _melody((0, 7), pace=0.14, ring=0.7),
        "victory": arranged((0, fanfare), (0.82, _melody((0, 7, 12, 16), 0.02, 1.5, 0.4) / 2)),
        "defeat": arranged((0, lament), (1.08, _melody((-12, -5, 0, 3), 0.04, 1.5) / 2)),
    }


def _boom(seconds: float, hertz: float, rumble: float) -> Array:
    return struck(tone(seconds, hertz, hertz / 3, 0.3) + noise(seconds, 50, rumble))


def _melody(
    semitones: tuple[int, ...], pace: float, ring: float, brightness: float = 0.25
) -> Array:
    notes = [struck(tone(ring, MIDDLE_C * 2 ** (n / 12), 0, brightness)) for n in semitones]
    return arranged(*((pace * index, note) for index, note in enumerate(notes)))
