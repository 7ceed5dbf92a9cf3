"""Cutting a stream of sound into utterances."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

RATE = 16_000
CHUNK_BYTES = 1024
"""32 ms of 16-bit sound, as the voice detector takes it."""


def _chunks(seconds: float) -> int:
    return round(seconds * RATE * 2 / CHUNK_BYTES)


LEAD_IN = _chunks(0.4)
PAUSE = _chunks(1.2)
SHORTEST_SPEECH = _chunks(0.3)
LONG = _chunks(15)
"""From here on, a breath is enough of a pause."""
BREATH = _chunks(0.15)
LONGEST = _chunks(28)
"""Whisper hears 30 seconds at a time."""


def utterances(chunks: Iterable[bytes], is_voice: Callable[[bytes], bool]) -> Iterator[bytes]:
    """Whisper invents words for silence and noise, so it is given only these."""
    lead_in: deque[bytes] = deque(maxlen=LEAD_IN)
    heard: list[bytes] = []
    voiced = quiet = 0
    for chunk in chunks:
        voice = is_voice(chunk)
        if not (voice or heard):
            lead_in.append(chunk)
            continue
        heard += [*lead_in, chunk]
        lead_in.clear()
        voiced, quiet = voiced + voice, 0 if voice else quiet + 1
        if quiet >= (PAUSE if len(heard) < LONG else BREATH) or len(heard) >= LONGEST:
            if voiced >= SHORTEST_SPEECH:
                yield b"".join(heard)
            heard, voiced = [], 0
    if voiced >= SHORTEST_SPEECH:
        yield b"".join(heard)
