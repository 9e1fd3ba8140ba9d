"""Quiet sounds, synthesised."""

import io
import wave
from functools import cache
from typing import Any

import numpy as np

_RATE = 22050
_VOLUME = 0.12
# Each sound's notes in semitones above middle C, and how long one rings.
_TUNES = {
    "match": ((12, 19), 0.3),
    "miss": ((-3, -6), 0.16),
    "hint": ((24,), 0.3),
    "win": ((7, 12, 16, 19, 24), 0.5),
}
_NOTE_GAP = 0.09


def synthesize_wav(name: str) -> bytes:
    """Return the WAV file of a tune, or for any other name, of the brush of a card."""
    if name in _TUNES:
        notes, ring = _TUNES[name]
        time = np.arange(int(_RATE * (ring + _NOTE_GAP * len(notes)))) / _RATE
        samples = np.zeros_like(time)
        for number, note in enumerate(notes):
            age = np.maximum(time - number * _NOTE_GAP, 0)
            tone = np.sin(2 * np.pi * 261.6 * 2 ** (note / 12) * age)
            samples += tone * np.minimum(age * 200, 1) * np.exp(-6 * age / ring)
    else:
        hiss = np.convolve(np.random.default_rng(0).uniform(-1, 1, _RATE // 14), np.hanning(7) / 3, "same")
        samples = hiss * np.hanning(len(hiss)) ** 2 * 0.6
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes((samples * _VOLUME * 32767).astype("<i2").tobytes())
    return file.getvalue()


@cache
def _load_sound(name: str) -> Any:
    import pyglet.media  # A muted game needs no audio driver.

    driver = pyglet.media.get_audio_driver()
    if driver is None or "Silent" in type(driver).__name__:
        return None
    return pyglet.media.load("sound.wav", io.BytesIO(synthesize_wav(name)), streaming=False)


def play_sound(name: str) -> bool:
    """Play a sound, and return whether that worked. A game goes on without it."""
    try:
        if source := _load_sound(name):
            source.play()
    except Exception:  # Each audio driver fails in its own way.
        return False
    return True
