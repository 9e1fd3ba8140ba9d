"""The command that does what the page does, as it would be typed."""

from collections.abc import Iterable, Mapping

from pixeltools.runtime import quote_word


def command_line(words: Iterable[str], options: Mapping[str, object]) -> str:
    """Return a quoted command. A list repeats its flag, True is a bare flag, and None and False are left out."""
    typed = ["pixeltools", *words]
    for name, values in options.items():
        for value in values if isinstance(values, list) else [values]:
            if value is True:
                typed.append(f"--{name}")
            elif value is not None and value is not False:
                typed += [f"--{name}={value}"] if str(value).startswith("-") else [f"--{name}", str(value)]
    return " ".join(map(quote_word, typed))
