"""The two sides of an exported card, whose answer side may show the question again."""

import re

from .clozes import GAP
from .fields import ASKED_END, ASKED_START, plain_text, without_marks

_ANSWER_RULE = re.compile(
    r"""<hr(?=[^<>]*+>)\s(?:[^<>]*?\s)?id\s*+=\s*+["']?answer(?![\w-])[^<>]*+>""", re.IGNORECASE
)
# Without HTML, each line break of the card's template has become a space.
_TEMPLATE_BREAK = re.compile(r"\s\s|\n|\s?<hr\b", re.IGNORECASE)
_ASKED = re.compile(f"{ASKED_START}([^{ASKED_END}]*){ASKED_END}")
_ANKIS_GAP = "[...]"
_BRACKETS = re.compile(r"\[[^][]*]")


def read_card(front: str, back: str, *, is_html: bool) -> tuple[str, str]:
    """Return the question and the answer alone, as plain text. A cloze card comes out as it does from its note."""
    back = _ANSWER_RULE.split(back)[-1]
    if front and back.startswith(front) and _TEMPLATE_BREAK.match(back, len(front)):
        back = back[len(front) :]
    marked = [plain_text(side, is_html=is_html, marks_asked=True) for side in (front, back)]
    question, answer = map(without_marks, marked)
    if found := _marked_answers(*marked) or _aligned_answers(question, answer):
        answers, extra = found
        return question.replace(_ANKIS_GAP, GAP), join_answers(answers, extra)
    return question, answer


def join_answers(answers: list[str], extra: str) -> str:
    """Write the back of a cloze card: what its gaps hide, and under that the Back Extra field."""
    return f"{', '.join(answer.strip() for answer in answers if answer.strip())}\n{extra.strip()}".strip()


def _marked_answers(question: str, answer: str) -> tuple[list[str], str] | None:
    """Return the marked clozes and what follows their text. Anki marks none within MathJax."""
    answers = _ASKED.findall(answer)
    if not answers or ASKED_START not in question or _ANKIS_GAP in _ASKED.sub("", question):
        return None
    ending, rest = (side.rpartition(ASKED_END)[2] for side in (question, answer))
    return answers, rest[len(ending) :] if rest.startswith(ending) else rest.partition("\n")[2]


def _aligned_answers(question: str, answer: str) -> tuple[list[str], str] | None:
    """Find what fills the question's gaps and what follows it, if the answer is the question filled in."""
    if _ANKIS_GAP not in question:  # A hint alone looks like an ordinary card's "[verb]".
        return None
    shown = set(_BRACKETS.findall(answer))
    with_gaps = _BRACKETS.sub(lambda found: found[0] if found[0] in shown else ASKED_START, question)
    # Nothing tells where one gap ends if the next follows at once, so they count as one.
    opening, *pieces = re.split(rf"{ASKED_START}(?: ?{ASKED_START})*", with_gaps)
    if not pieces or not answer.startswith(opening):
        return None
    answers, start = [], len(opening)
    for piece in pieces[:-1]:
        if (end := answer.find(piece, start + 1)) < 0:
            return None
        answers.append(answer[start:end])
        start = end + len(piece)
    rest = answer[start:] + "\n"
    ends = [end for after in ("\n", "  ") if (end := rest.find(pieces[-1] + after, 1)) > 0]
    return ([*answers, rest[: min(ends)]], rest[min(ends) + len(pieces[-1]) :]) if ends else None
