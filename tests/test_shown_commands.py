"""Every command that is shown can be pasted into sh and into PowerShell."""

import random
import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest

from demos.studio.command_lines import command_line
from pixeltools.cli.main import _all_commands
from pixeltools.runtime import extras, quote_word, quoting
from scripts.make_reference import commands
from tests.locations import ROOT
from tests.scenes import noise, write
from tests.shells import modelled_powershell_words, run_lines, words_in, write_echo
from tests.test_docs import PAGES

pytestmark = pytest.mark.usefixtures("folder")
SHELLS = ["sh", "pwsh"]
PIECES = [
    *"#@&,$`(){}[];|<>*?~!%^=+-.:/\\'\" \t\n\u2018\u2019\u201a\u201b\u201c\u201d\u201e\u2013\u00a0",
    *("a", "é", "猫", "007", "1e3", "0x10", "1kb", "--", "&&", "$HOME", "$(echo a)", ".png"),
]
NAMES = [
    "Tom's #1, (new) & old.png",
    "Tom\u2019s.png",
    "\u201cBig\u201d $5.png",
    "@home.png",
    "C:\\a b\\c.png",
    "",
]


def odd_words(seed):
    chance = random.Random(seed)
    return [*NAMES, *PIECES, *("".join(chance.choices(PIECES, k=chance.randint(2, 5))) for _ in range(400))]


@pytest.fixture
def spelt_for(monkeypatch):
    def spell(platform, words):
        monkeypatch.setattr(quoting, "sys", SimpleNamespace(platform=platform))
        return [quote_word(word) for word in words]

    return spell


def suits_both(word):
    """Whether one kind of quotes holds nothing that either shell acts on."""
    return not (re.search("['\u2018-\u201b]", word) and re.search('["\u201c-\u201e$`!\\\\]', word))


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_quoted_word_arrives_as_it_was(shell, platform, spelt_for):
    is_own = (shell == "pwsh") == (platform == "win32")
    words = [word for word in odd_words(1) if is_own or suits_both(word)]
    assert words_in(shell, spelt_for(platform, words)) == [[word] for word in words]


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_quoted_word_is_text_by_powershells_rules(platform, spelt_for):
    words = [word for word in odd_words(2) if platform == "win32" or suits_both(word)]
    assert list(map(modelled_powershell_words, spelt_for(platform, words))) == [[word] for word in words]


@pytest.mark.parametrize(("shell", "platform"), [("sh", "win32"), ("pwsh", "linux")])
def test_in_the_other_platforms_shell_text_is_still_not_run(shell, platform, spelt_for):
    words = [
        f"a{mark}; ./echo-words $HOME; {mark}b" for mark in ("'", "''", "\u2019", "'\u2018", "\"'", "\\'")
    ]
    calls = words_in(shell, spelt_for(platform, words))
    assert ["; ./echo-words $HOME; " in "".join(call) for call in calls] == [True] * len(words)


@pytest.mark.parametrize("shell", SHELLS)
def test_the_install_hint_runs_wherever_python_lies(shell, folder, monkeypatch):
    hints = []
    for name in ("env", "My Env (x86)", "Tom's & Jo\u2019s", "$5, @home"):
        write_echo(python := folder / name / "python")
        monkeypatch.setattr(extras, "sys", SimpleNamespace(executable=str(python)))
        hints.append(extras.install_hint("heic"))
    assert run_lines(shell, hints) == [["-m", "pip", "install", "pi-heif>=1.0"]] * 4


@pytest.mark.parametrize("shell", SHELLS)
def test_the_studios_command(shell):
    line = command_line(["deck", "a&b"], {"except": ["@1,2", "#fff"], "back-text": "-a.b, c", "title": "--%"})
    assert words_in(shell, [line]) == [
        [
            "pixeltools",
            "deck",
            "a&b",
            "--except",
            "@1,2",
            "--except",
            "#fff",
            "--back-text=-a.b, c",
            "--title=--%",
        ]
    ]


@pytest.mark.parametrize("name", ["Tom's #1, (a) & b", "@$5;{a}", "-a"])
@pytest.mark.parametrize(
    ("command", "before", "advice"),
    [
        ("deck {}.csv", "write: ", "pixeltools deck cards.pdf --cards {}.csv"),
        ("deck {}.svg", "Write: ", "{} --format svg"),
        ("deck --new creature {}", "them: ", "pixeltools deck {0}/out --layout {0}/layout.toml --watch"),
        (
            "recolor a.png b.png --palette {}.png",
            "with: ",
            "pixeltools palette {}.png -n 16 --save colors.gpl",
        ),
    ],
)
def test_a_hint_with_a_users_file_name(name, command, before, advice, cli):
    write(f"{name}.png", noise(30, 30))
    typed = f"./{name}" if name.startswith("-") else name
    hint = cli("", *(word.format(typed) for word in command.split())).err.strip().partition(before)[2]
    assert (
        shlex.split(hint)
        == modelled_powershell_words(hint)
        == [word.format(typed) for word in advice.split()]
    )


@pytest.fixture
def shown(cli):
    """The command lines of the manual, of --help, and of the shipped files' comments."""
    lines = []
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for language, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            is_command = re.compile("[^#]" if language == "sh" else "pixeltools |python |pip |scripts/").match
            lines += filter(is_command, code.splitlines())
        spans = re.findall(r"`((?:pixeltools |pip |python |--[a-z])[^`\n]*)`", text)
        # Capitals stand for a value, and in a table \| parts the choices.
        lines += [re.sub(r"\\\||\b[A-Z](,[A-Z])+\b|\[[A-Z]+\]", "X", span) for span in spans]
    for name in ["pixeltools", *dict(commands(_all_commands()))]:
        examples = cli(f"{name.removeprefix('pixeltools')} --help").out.partition("\nexamples:\n")[2]
        lines += [line.strip() for line in examples.splitlines()]
    for file in (ROOT / "assets").rglob("*.toml"):
        lines += re.findall(r"Try: (.*)", file.read_text(encoding="utf-8"))
    assert len(lines) > 300
    return lines


def test_the_manual_and_the_help_use_spellings_that_both_shells_read_alike(shown):
    assert [
        line for line in shown if modelled_powershell_words(line) != shlex.split(line, comments=True)
    ] == []
    assert [line for line in shown if re.match(r"\w+=", line)] == []


@pytest.mark.parametrize("shell", SHELLS)
def test_the_shells_read_the_manual_and_the_help_alike(shell, shown):
    Path("a ring").touch()  # for a wildcard to find
    assert words_in(shell, shown) == [shlex.split(line, comments=True) for line in shown]


@pytest.mark.parametrize(
    "line", ["@1,2", "1,2", "a&b", "a && b", "a \\", "*.png", '"$a"', "'a'b", "-a.png", "a > b"]
)
def test_the_model_refuses_what_the_shells_may_read_differently(line):
    assert modelled_powershell_words(line) is None
