"""Who is dealt in, in what order, and in which position."""

from functools import cache
from typing import Final

from sidepot.replay.house_rules import HouseRules
from sidepot.replay.outcome import Seat
from sidepot_parsers.model import Hand

BOTTOMLESS: Final = 10**17  # a stack that the history does not give
_LATE_POSITIONS: Final = ("LJ", "HJ", "CO", "BTN")
_LAP: Final = 10_000  # more than any seat number


class Seating:
    def __init__(self, hand: Hand, rules: HouseRules) -> None:
        self.of_player: list[Seat] = []  # in the order of hand.players, dealt in or not
        for player in hand.players:
            stack = BOTTOMLESS if player.stack is None else player.stack
            seat = Seat(player, stack if hand.cap is None else min(stack, hand.cap))
            idle = player.sitting_out or stack == 0
            seat.folded = idle or (rules.lists_idle_players and not player.cards)
            self.of_player.append(seat)
        if hand.hero is not None:
            self.of_player[hand.hero].is_hero = True

        small_posters: list[Seat] = []
        big_posters: list[Seat] = []
        has_button_blind = False
        for action in hand.actions:
            seat = self.of_player[action.player]
            seat.folded = False
            if action.kind == "small_blind":
                small_posters.append(seat)
            elif action.kind == "big_blind":
                big_posters.append(seat)
            elif action.kind == "button_blind":
                has_button_blind = True

        self.ring = [seat for seat in self.of_player if not seat.folded]
        for payout in hand.payouts:  # money paid to an onlooker must still show in the results
            if self.of_player[payout.player] not in self.ring:
                self.ring.append(self.of_player[payout.player])
        self._turn_to_button(hand.button, small_posters, big_posters)

        small, big = self._earliest(small_posters), self._earliest(big_posters)
        if small is not None:
            place = self.ring.index(small)
            if big is None:
                big = self.ring[(place + 1) % len(self.ring)]
            elif place >= self.ring.index(big) and len(self.ring) > 2:
                small = None  # a returning player's, not the table's
        self.small_blind, self.big_blind = small, big
        self._name_positions(by_place=not (small_posters or big_posters or has_button_blind))

    def _turn_to_button(self, button: int | None, small: list[Seat], big: list[Seat]) -> None:
        """Sort the ring clockwise from the button's left. The posts place a missing button."""
        numbers = [seat.player.seat for seat in self.ring]
        heads_up = len(numbers) == 2
        if button is None or (heads_up and button not in numbers):
            if small:
                button = small[0].player.seat if heads_up else small[0].player.seat - 1
            else:
                button = big[0].player.seat - 1 if big else 0
        places = [number if number > button else number + _LAP for number in numbers]
        self.ring = [self.ring[places.index(place)] for place in sorted(places)]

    def _earliest(self, posters: list[Seat]) -> Seat | None:
        for seat in self.ring:
            if seat in posters:
                return seat
        return None

    def _name_positions(self, by_place: bool) -> None:
        small, big = self.small_blind, self.big_blind
        if len(self.ring) == 2 and (by_place or big is not None):
            big = big or self.ring[0]
            small = self.ring[1] if big is self.ring[0] else self.ring[0]
        elif by_place and len(self.ring) > 2:
            small, big = self.ring[0], self.ring[1]
        others = [seat for seat in self.ring if seat is not small and seat is not big]
        names = _positions(len(others))
        for place, seat in enumerate(others):
            seat.position = names[place]
        if small is not None:
            small.position = "SB"
        if big is not None:
            big.position = "BB"


@cache
def _positions(players: int) -> list[str]:
    """Counted back from the button, so that short tables lose the earliest seats."""
    early = [f"UTG+{place}" if place else "UTG" for place in range(players - len(_LATE_POSITIONS))]
    return [*early, *_LATE_POSITIONS][-players:]
