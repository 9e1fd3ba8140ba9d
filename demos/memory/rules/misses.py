"""Why two cards do not match."""

from procedural.cards.playing_cards import JOKER, PACK

from .game import TableCard

_PLAYING_CARDS = {(card.name, card.match): card for card in PACK}
_IN_A_SET = {
    "animals": "different animals",
    "shapes": "different shapes",
    "letters": "different letters",
    "counting": "different numbers",
    "sums": "different answers",
}


def explain_miss(first: TableCard, second: TableCard, set_name: str = "") -> str:
    """Say in a few words why two cards do not match, without naming either. `set_name` is a children's set's."""
    one, other = (_PLAYING_CARDS.get((card.name, card.match)) for card in (first, second))
    if not (one and other):
        return _IN_A_SET.get(set_name, "they do not belong together")
    if JOKER in (one.rank, other.rank):
        return "a joker needs the other joker"
    return "same rank, different colour" if one.rank == other.rank else "different ranks"
