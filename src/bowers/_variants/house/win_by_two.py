"""Playing on until somebody is clear."""

from bowers.rules import HouseRule


class WinByTwo(HouseRule):
    """To win, a player needs the target and also a lead of two points or more."""

    name = "win-by-two"

    def game_winner(self, scores: tuple[int, int], target: int, winner: int | None) -> int | None:
        if winner is None:
            return None
        return winner if scores[winner] >= max(target, scores[1 - winner] + 2) else None
