"""A small synthesiser: tones, filtered noise, envelopes and WAV files."""

import wave
from pathlib import Path
from random import Random

import numpy as np

from .solids import Array

RATE = 22050


def clock(seconds: float) -> Array:
    return np.arange(round(seconds * RATE), dtype=float) / RATE


def tone(seconds: float, hertz: float, glide_to: float = 0, brightness: float = 0) -> Array:
    """A sine, with overtones that each have `brightness` times the level of the last."""
    pitch = np.geomspace(hertz, glide_to or hertz, len(clock(seconds)))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return np.asarray(sum(brightness**n * np.sin((n + 1) * phase) for n in range(6)))


def noise(seconds: float, low: float, high: float) -> Array:
    """Noise between two frequencies, about as loud as a tone."""
    dice = Random(f"{seconds} {low} {high}")
    white = np.array([dice.random() - 0.5 for _ in clock(seconds)])
    hertz = np.maximum(np.fft.rfftfreq(len(white), 1 / RATE), 1)
    band = 1 / np.sqrt((1 + (hertz / high) ** 4) * (1 + (low / hertz) ** 4))
    filtered = np.fft.irfft(np.fft.rfft(white) * band, len(white))
    return np.asarray(filtered / filtered.std() * 0.5)


def struck(signal: Array, attack: float = 0.004) -> Array:
    """Starts at once and dies away."""
    progress = np.linspace(0, 1, len(signal))
    onset = np.minimum(np.arange(len(signal)) / (attack * RATE), 1)
    return np.asarray(signal * onset * np.exp(-4 * progress) * (1 - progress))


def swelled(signal: Array) -> Array:
    """Fades in and out."""
    return np.asarray(signal * np.sin(np.pi * np.linspace(0, 1, len(signal)) ** 0.7) ** 2)


def pulsed(signal: Array, hertz: float, depth: float) -> Array:
    beat = 0.5 + 0.5 * np.sin(2 * np.pi * hertz * np.arange(len(signal)) / RATE)
    return np.asarray(signal * (1 - depth * beat))


def arranged(*parts: tuple[float, Array]) -> Array:
    """Mixes signals that each start at a time in seconds."""
    starts = [(round(start * RATE), signal) for start, signal in parts]
    track = np.zeros(max(start + len(signal) for start, signal in starts))
    for start, signal in starts:
        track[start : start + len(signal)] += signal
    return track


def write_wav(path: Path, signal: Array, peak: float, rate: int = RATE) -> None:
    samples = np.round(signal / np.abs(signal).max() * peak * 32767).astype("<i2")
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(samples.tobytes())
