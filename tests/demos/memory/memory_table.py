"""Playing memory in a window, knowing where the cards lie."""

from demos.memory import Game
from demos.memory.settings import Settings


def dealt(seed, pairs, **settings):
    """The places of each pair."""
    cards = Game.deal(1, seed, pairs=pairs, deck=Settings(**settings).deck).cards
    order = sorted(range(len(cards)), key=lambda index: cards[index].match)
    return list(zip(order[::2], order[1::2], strict=True))


def table_of(player, count):
    """The centres of the cards, as a full table shows them."""
    shown = player.look(lambda shown: "Restart" in shown.controls and len(shown.cards) >= count)
    return [(left + width / 2, top + height / 2) for _, (left, top, width, height) in shown.cards[-count:]]


class Mouse:
    def __init__(self, player):
        self.player, self.press = player, player.click_on

    def sit_down(self, count):
        self._table = table_of(self.player, count)

    def turn(self, *places):
        self.player.click(*(self._table[place] for place in places))


class Keyboard:
    def __init__(self, player):
        self.player, self.press = player, player.press_on

    def sit_down(self, count):
        self._columns, self._cursor = len({x for x, _ in table_of(self.player, count)}), 0

    def turn(self, *places):
        for place in places:
            down, right = (
                to - at
                for to, at in zip(
                    divmod(place, self._columns), divmod(self._cursor, self._columns), strict=True
                )
            )
            arrows = ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right
            self.player.press(*arrows, "space")
            self._cursor = place


def win(hand, pairs):
    hand.sit_down(2 * len(pairs))
    hand.turn(*(place for pair in pairs for place in pair))
    hand.player.look(lambda shown: "Play again" in shown.controls)
