"""Lays hands out as rows. Each table is one flat list of cells, in the order of its schema."""

from sidepot.ranking.description import best_five, category
from sidepot.replay.findings import Finding
from sidepot.replay.outcome import Pot, Replay, Seat
from sidepot_parsers.cards import format_cards
from sidepot_parsers.model import FLOP, STREET_NAMES
from sidepot_parsers.tournaments import TournamentResult


class Rows:
    __slots__ = ("hands", "players", "actions", "pots", "findings", "tournaments")

    def __init__(self) -> None:
        self.hands: list[object] = []
        self.players: list[object] = []
        self.actions: list[object] = []
        self.pots: list[object] = []
        self.findings: list[object] = []
        self.tournaments: list[object] = []

    def by_table(self) -> dict[str, list[object]]:
        return {
            "hands": self.hands,
            "players": self.players,
            "actions": self.actions,
            "pots": self.pots,
            "findings": self.findings,
            "tournaments": self.tournaments,
        }

    def add_replay(self, key: int, replay: Replay) -> None:
        boxed: object = key  # once, where compiled code would do it for every row
        self._add_hand(boxed, replay)
        for seat in replay.seats:
            self._add_player(boxed, seat)
        self._add_actions(boxed, replay)
        for number, pot in enumerate(replay.pots):
            self._add_pot(boxed, number, pot, replay)
        for finding in replay.findings:
            self.add_finding(key, finding, replay.hand.file)

    def add_finding(self, key: int, finding: Finding, file: str) -> None:
        self.findings.extend((
            key, finding.code, finding.severity, finding.player, finding.expected, finding.actual,
            finding.message, file, finding.line,
        ))  # fmt: skip

    def add_tournament(self, key: int, result: TournamentResult, file: str, line: int) -> None:
        self.tournaments.extend((
            key, result.room, result.tournament_id, result.player, result.name, result.started_at,
            result.currency, result.buy_in, result.fee, result.entries, result.rebuy_cost,
            result.entrants, result.finish, result.prize, result.bounties, result.prize_currency,
            result.entry, result.is_hero, result.note, file, line,
        ))  # fmt: skip

    def _add_hand(self, key: object, replay: Replay) -> None:
        hand = replay.hand
        boards = [format_cards(board) for board in replay.boards if board]
        board = boards[0] if boards else None
        other_boards = " | ".join(boards[1:]) if len(boards) > 1 else None
        street = replay.all_in_street
        all_in_street = None if street is None else STREET_NAMES[street]
        self.hands.extend((
            key, hand.room, hand.hand_id, hand.started_at, hand.game.name, hand.limit,
            hand.tournament_id, hand.currency, replay.small_blind, replay.big_blind or None,
            hand.table, hand.max_seats, len(replay.seats), hand.button, hand.fast_fold,
            hand.anonymous, board, other_boards, replay.total_pot, hand.total_pot, replay.rake,
            replay.fees, hand.house_money, all_in_street, replay.verdict,
            hand.file, hand.line,
        ))  # fmt: skip

    def _add_player(self, key: object, seat: Seat) -> None:
        player = seat.player
        cards = format_cards(player.cards) if player.cards else None
        self.players.extend((
            key, player.seat, player.name, player.account, seat.position or None, seat.is_hero,
            player.stack, cards, seat.last_street >= FLOP, seat.showdown, seat.put_in, seat.won,
            seat.owed, seat.cash_out, seat.side_payments, player.bounty_won, seat.rake, seat.net,
            seat.ev_net,
        ))  # fmt: skip

    def _add_actions(self, key: object, replay: Replay) -> None:
        actions = self.actions
        for order, step in enumerate(replay.steps):
            player = step.seat.player
            actions.extend((
                key, order, STREET_NAMES[step.street], player.seat, player.name, step.kind,
                step.amount, step.all_in, step.pot, step.price, step.stack, step.raises,
                step.callers, step.could_raise,
            ))  # fmt: skip

    def _add_pot(self, key: object, number: int, pot: Pot, replay: Replay) -> None:
        for claim in pot.claims:
            player = claim.seat.player
            five: str | None = None
            kind: str | None = None
            if claim.strength is not None:
                board = replay.boards[claim.board]
                five = format_cards(
                    best_five(
                        replay.hand.game,
                        player.cards,
                        board,
                        claim.half,
                        replay.trips_beat_straight,
                    )
                )
                kind = category(claim.strength)
            owed = None if claim.seat.owed is None else claim.owed
            self.pots.extend((
                key, number, claim.board, claim.half, player.seat, player.name, pot.size, pot.rake,
                True, five, kind, claim.wins, owed,
            ))  # fmt: skip
        for seat in replay.seats:
            if not seat.folded and seat not in pot.eligible:
                self.pots.extend((
                    key, number, 0, "high", seat.player.seat, seat.player.name, pot.size, pot.rake,
                    False, None, None, False, 0,
                ))  # fmt: skip
