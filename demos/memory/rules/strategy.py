"""The game's mathematics, after Zwick and Paterson, "The memory game" (1993)."""


def new_cards_to_turn(pairs: int, known: int) -> int:
    """Return how many unseen cards a move should turn, against one opponent, when no pair is known.

    0 is a pass. 1 turns a known card second, unless the first one's mate is known. 2 tries another new card.
    """
    if (pairs + known) % 2 and 3 * known >= 2 * (pairs + 1):
        return 0
    if (known >= 1 and (pairs + known) % 2 == 0) or (pairs, known) == (6, 1):
        return 1
    return 2


def expected_moves(pairs: int) -> float:
    """Return the moves that one player with a perfect memory needs, on average."""
    fewer = [0.0]  # With one pair less, by the number of single cards known.
    for left in range(1, pairs + 1):
        moves = [0.0] * (left + 3)
        for known in range(left, -1, -1):
            unseen = 2 * left - known
            moves[known] = 1 + known / unseen * fewer[known - 1]
            if known < left:
                # A new card, then its mate by luck, the mate of a known one, or another new one.
                second = fewer[known] + known * (1 + fewer[known]) + (unseen - 2 - known) * moves[known + 2]
                moves[known] += (unseen - known) / unseen * second / (unseen - 1)
        fewer = moves
    return fewer[0]
