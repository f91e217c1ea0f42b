"""Two quiet loops: held chords, a bass and a plucked tune. Notes are semitones from middle C."""

from pathlib import Path

import numpy as np

from .solids import Array
from .sounds import MIDDLE_C
from .synth import RATE, arranged, noise, struck, swelled, tone, write_wav

Bar = tuple[tuple[int, int, int], str]
"""A chord, and a tune of eight quavers in which a dot is a rest."""

AM, F, C, G = (-3, 0, 4), (-7, -3, 0), (-5, 0, 4), (-5, -1, 2)
DM, EM, E = (-7, -3, 2), (-8, -5, -1), (-8, -4, -1)
ROOTS = {AM: -15, F: -19, C: -12, G: -17, DM: -22, EM: -20, E: -20}

TITLE: tuple[Bar, ...] = (
    (C, "7 . . 12 16 . . ."),
    (G, "14 . 11 . 7 . . ."),
    (AM, "9 . . 12 16 . 19 ."),
    (F, "17 . . . . . . ."),
    (C, "16 . . 14 12 . 7 ."),
    (F, "9 . 12 . 17 . . 16"),
    (G, "14 . . . 11 . 14 ."),
    (C, "12 . . . . . . ."),
    (AM, ". . 4 . 9 . 11 ."),
    (EM, "7 . . . . . 4 ."),
    (F, "5 . 9 . 12 . . ."),
    (G, "11 . . . 2 . . ."),
)
BATTLE: tuple[Bar, ...] = (
    (AM, ". . . . . . . ."),
    (AM, "4 . . 9 . . 11 ."),
    (F, "12 . . . 9 . . ."),
    (G, "7 . . . . . . ."),
    (AM, "4 . . 9 . . 12 ."),
    (DM, "14 . . . 17 . 14 ."),
    (EM, "11 . . . . . . ."),
    (EM, ". . . . . . . ."),
    (F, ". . 9 . 12 . 16 ."),
    (C, "19 . . . 16 . . ."),
    (DM, "17 . . 14 . . 9 ."),
    (AM, "12 . . . . . . ."),
    (F, ". . . . 5 . 9 ."),
    (DM, "14 . . . . . 12 ."),
    (E, "11 . . . 8 . . ."),
    (E, "4 . . . . . . ."),
)


def write_music(folder: Path) -> None:
    for name, bars, seconds, drum in (("title", TITLE, 3.2, 0.0), ("battle", BATTLE, 3.6, 0.2)):
        # Nothing in it is high enough to need the full rate.
        write_wav(folder / f"music_{name}.wav", _loop(bars, seconds, drum)[::2], 0.3, RATE // 2)


def _loop(bars: tuple[Bar, ...], seconds: float, drum: float) -> Array:
    parts, beat = [], struck(tone(0.3, 90, 50) + 0.3 * noise(0.3, 100, 700))
    for number, (chord, tune) in enumerate(bars):
        start = number * seconds
        parts += [(start, 0.22 * swelled(_note(each, 1.5 * seconds, 0.15))) for each in chord]
        parts.append((start, 0.5 * struck(_note(ROOTS[chord], seconds, 0.3), attack=0.03)))
        parts += [(start + seconds * at / 8, drum * beat) for at in (0, 3, 4)]
        for quaver, word in enumerate(tune.split()):
            for echo in range(3 * (word != ".")):
                plucked = 0.4 * 0.3**echo * struck(_note(int(word), 1.8, 0.2), attack=0.008)
                parts.append((start + seconds * (quaver + 1.5 * echo) / 8, plucked))
    track, length = arranged(*parts), round(len(bars) * seconds * RATE)
    # What rings on past the end is heard at the start, so that the loop has no seam.
    track[: len(track) - length] += track[length:]
    return np.asarray(track[:length])


def _note(semitones: int, seconds: float, brightness: float) -> Array:
    return tone(seconds, MIDDLE_C * 2 ** (semitones / 12), 0, brightness)
