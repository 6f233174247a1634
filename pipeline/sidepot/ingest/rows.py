"""Lays the rows of many hands out as columns, which is how they are stored."""

from typing import Any

from sidepot.ranking.description import best_five, category
from sidepot.replay.findings import Finding
from sidepot.replay.outcome import Claim, Pot, Replay
from sidepot_parsers.cards import format_cards
from sidepot_parsers.model import FLOP, STREET_NAMES

Columns = dict[str, list[Any]]


def hand_columns(keys: list[int], replays: list[Replay]) -> Columns:
    hands = [replay.hand for replay in replays]
    return {
        "hand_key": keys,
        "room": [hand.room for hand in hands],
        "hand_id": [hand.hand_id for hand in hands],
        "started_at": [hand.started_at for hand in hands],
        "game": [hand.game.name for hand in hands],
        "limit": [hand.limit for hand in hands],
        "tournament_id": [hand.tournament_id for hand in hands],
        "currency": [hand.currency for hand in hands],
        "small_blind": [replay.small_blind for replay in replays],
        "big_blind": [replay.big_blind or None for replay in replays],
        "table": [hand.table for hand in hands],
        "max_seats": [hand.max_seats for hand in hands],
        "players": [len(replay.seats) for replay in replays],
        "button": [hand.button for hand in hands],
        "fast_fold": [hand.fast_fold for hand in hands],
        "anonymous": [hand.anonymous for hand in hands],
        "board": [_first_board(replay) for replay in replays],
        "other_boards": [_other_boards(replay) for replay in replays],
        "total_pot": [replay.total_pot for replay in replays],
        "printed_pot": [hand.total_pot for hand in hands],
        "rake": [replay.rake for replay in replays],
        "fees": [replay.fees for replay in replays],
        "house_money": [hand.house_money for hand in hands],
        "all_in_street": [_street_name(replay.all_in_street) for replay in replays],
        "verdict": [replay.verdict for replay in replays],
        "file": [hand.file for hand in hands],
        "line": [hand.line for hand in hands],
    }


def player_columns(keys: list[int], replays: list[Replay]) -> Columns:
    seats = [seat for replay in replays for seat in replay.seats]
    players = [seat.player for seat in seats]
    return {
        "hand_key": _repeated(keys, [len(replay.seats) for replay in replays]),
        "seat": [player.seat for player in players],
        "player": [player.name for player in players],
        "account": [player.account for player in players],
        "position": [seat.position or None for seat in seats],
        "is_hero": [seat.is_hero for seat in seats],
        "stack": [player.stack for player in players],
        "cards": [format_cards(player.cards) if player.cards else None for player in players],
        "saw_flop": [seat.last_street >= FLOP for seat in seats],
        "showdown": [seat.showdown for seat in seats],
        "put_in": [seat.put_in for seat in seats],
        "won": [seat.won for seat in seats],
        "owed": [seat.owed for seat in seats],
        "cash_out": [seat.cash_out for seat in seats],
        "side_payments": [seat.side_payments for seat in seats],
        "bounty": [player.bounty_won for player in players],
        "rake": [seat.rake for seat in seats],
        "net": [seat.net for seat in seats],
        "ev_net": [seat.ev_net for seat in seats],
    }


def action_columns(keys: list[int], replays: list[Replay]) -> Columns:
    steps = [step for replay in replays for step in replay.steps]
    players = [step.seat.player for step in steps]
    counts = [len(replay.steps) for replay in replays]
    return {
        "hand_key": _repeated(keys, counts),
        "order": [order for count in counts for order in range(count)],
        "street": [STREET_NAMES[step.street] for step in steps],
        "seat": [player.seat for player in players],
        "player": [player.name for player in players],
        "kind": [step.kind for step in steps],
        "amount": [step.amount for step in steps],
        "all_in": [step.all_in for step in steps],
        "pot": [step.pot for step in steps],
        "price": [step.price for step in steps],
        "stack": [step.stack for step in steps],
        "raises": [step.raises for step in steps],
        "callers": [step.callers for step in steps],
        "could_raise": [step.could_raise for step in steps],
    }


class _PotRow:
    __slots__ = ("key", "replay", "number", "pot", "claim", "eligible")

    def __init__(self, key: int, replay: Replay, number: int, claim: Claim, eligible: bool) -> None:
        self.key = key
        self.replay = replay
        self.number = number
        self.pot: Pot = replay.pots[number]
        self.claim = claim
        self.eligible = eligible


def pot_columns(keys: list[int], replays: list[Replay]) -> Columns:
    rows: list[_PotRow] = []
    for index, replay in enumerate(replays):
        for number, pot in enumerate(replay.pots):
            for claim in pot.claims:
                rows.append(_PotRow(keys[index], replay, number, claim, True))
            for seat in replay.seats:
                if not seat.folded and seat not in pot.eligible:
                    no_claim = Claim(seat, 0, "high", None)
                    rows.append(_PotRow(keys[index], replay, number, no_claim, False))
    claims = [row.claim for row in rows]
    return {
        "hand_key": [row.key for row in rows],
        "pot": [row.number for row in rows],
        "board": [claim.board for claim in claims],
        "half": [claim.half for claim in claims],
        "seat": [claim.seat.player.seat for claim in claims],
        "player": [claim.seat.player.name for claim in claims],
        "size": [row.pot.size for row in rows],
        "rake": [row.pot.rake for row in rows],
        "eligible": [row.eligible for row in rows],
        "best_five": [_best_five(row.claim, row.replay) for row in rows],
        "category": [None if c.strength is None else category(c.strength) for c in claims],
        "wins": [claim.wins for claim in claims],
        "owed": [None if claim.seat.owed is None else claim.owed for claim in claims],
    }


def finding_columns(rows: list[tuple[int, str, Finding]]) -> Columns:
    """Each row is a hand's key, a file and a finding in that file."""
    findings = [finding for _, _, finding in rows]
    return {
        "hand_key": [key for key, _, _ in rows],
        "code": [finding.code for finding in findings],
        "severity": [finding.severity for finding in findings],
        "player": [finding.player for finding in findings],
        "expected": [finding.expected for finding in findings],
        "actual": [finding.actual for finding in findings],
        "message": [finding.message for finding in findings],
        "file": [file for _, file, _ in rows],
        "line": [finding.line for finding in findings],
    }


def _repeated(keys: list[int], counts: list[int]) -> list[Any]:
    repeated: list[Any] = []
    for index, count in enumerate(counts):
        repeated += keys[index : index + 1] * count
    return repeated


def _first_board(replay: Replay) -> str | None:
    return format_cards(replay.boards[0]) or None if replay.boards else None


def _other_boards(replay: Replay) -> str | None:
    if len(replay.boards) < 2:
        return None
    return " | ".join([format_cards(board) for board in replay.boards[1:]])


def _street_name(street: int | None) -> str | None:
    return None if street is None else STREET_NAMES[street]


def _best_five(claim: Claim, replay: Replay) -> str | None:
    if claim.strength is None:
        return None
    hole, board = claim.seat.player.cards, replay.boards[claim.board]
    return format_cards(
        best_five(replay.hand.game, hole, board, claim.half, replay.trips_beat_straight)
    )
