"""Runs pixeltools, and after each frame writes what it shows to the file that $SPY names."""

import json
import os
import sys
from pathlib import Path

from demos.launch import _accept_accented_keys
from pixeltools.cli.main import main

shown, inputs = {}, []


def watch(owner, name, note):
    original = getattr(owner, name)

    def watched(self, *arguments, **keywords):
        note(self, *arguments)
        return original(self, *arguments, **keywords)

    setattr(owner, name, watched)


def write(window):
    screen = window.current_view
    if isinstance(screen, Screen) and shown:
        state = shown | {"size": window.get_size(), "focus": screen.focus, "inputs": len(inputs)}
        state["controls"] = {control.name: control.box for control in screen._controls}
        Path(f"{os.environ['SPY']}.new").write_text(json.dumps(state))
        os.replace(f"{os.environ['SPY']}.new", os.environ["SPY"])


if __name__ == "__main__":
    _accept_accented_keys()

    from demos.ui.screen import Screen
    from demos.ui.stage import Stage
    from demos.ui.window import GameWindow

    watch(Stage, "begin", lambda _: shown.update(words=[], cards=[], labels=[]))
    watch(Stage, "label", lambda _, words, *rest: shown["words"].append(words))
    watch(Stage, "label", lambda _, words, box, *rest: shown["labels"].append([words, box]))
    watch(Stage, "paragraph", lambda _, words, *rest: shown["words"].append(words))
    watch(Stage, "card", lambda _, card, box: shown["cards"].append([card.name, box]))
    for event in ("on_mouse_press", "on_key_press"):
        watch(Screen, event, lambda *_: inputs.append(1))
    flip = GameWindow.flip
    GameWindow.flip = lambda window: (flip(window), write(window))
    sys.exit(main(sys.argv[1:]))
