"""The signals that ask a run to stop."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def stop_signals() -> list[signal.Signals]:
    """List the signals of Ctrl-C, `kill` and a closed terminal, except any that is ignored, as under nohup."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    return [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back the stop signals until the block is done."""
    received: list[int] = []
    handlers = {}
    with suppress(ValueError):  # Only the main thread gets signals.
        for number in stop_signals():
            handlers[number] = signal.signal(number, lambda caught, _: received.append(caught))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
