"""A replay's rows in each table. Values stand in the order of the columns in `store.schema`."""

from sidepot.ranking.description import best_five, category
from sidepot.replay.findings import Finding
from sidepot.replay.outcome import Claim, Replay
from sidepot.store.arrays import FLOAT_NULL, NO_WORD, NULL, SMALL_NULL, Sheet, microseconds
from sidepot_parsers.cards import format_cards
from sidepot_parsers.model import FLOP, STREET_NAMES


def add_hand(sheet: Sheet, key: int, replay: Replay) -> None:
    hand, boards = replay.hand, replay.boards
    other_boards = " | ".join([format_cards(board) for board in boards[1:]])
    sheet.rows += sheet.pack(
        key,
        sheet.word(hand.room),
        sheet.new_word(hand.hand_id),
        microseconds(hand.started_at),
        sheet.word(hand.game.name),
        sheet.word(hand.limit),
        sheet.word(hand.tournament_id),
        sheet.word(hand.currency),
        NULL if replay.small_blind is None else replay.small_blind,
        replay.big_blind or NULL,
        sheet.word(hand.table),
        SMALL_NULL if hand.max_seats is None else hand.max_seats,
        len(replay.seats),
        SMALL_NULL if hand.button is None else hand.button,
        hand.fast_fold,
        hand.anonymous,
        sheet.new_word(format_cards(boards[0])) if boards and boards[0] else NO_WORD,
        sheet.new_word(other_boards) if len(boards) > 1 else NO_WORD,
        replay.total_pot,
        NULL if hand.total_pot is None else hand.total_pot,
        replay.rake,
        replay.fees,
        hand.house_money,
        NO_WORD if replay.all_in_street is None else sheet.word(STREET_NAMES[replay.all_in_street]),
        sheet.word(replay.verdict),
        sheet.word(hand.file),
        hand.line,
    )


def add_players(sheet: Sheet, key: int, replay: Replay) -> None:
    for seat in replay.seats:
        player = seat.player
        sheet.rows += sheet.pack(
            key,
            player.seat,
            sheet.word(player.name),
            NO_WORD if player.account is None else sheet.word(player.account),
            sheet.word(seat.position) if seat.position else NO_WORD,
            seat.is_hero,
            NULL if player.stack is None else player.stack,
            sheet.new_word(format_cards(player.cards)) if player.cards else NO_WORD,
            seat.last_street >= FLOP,
            seat.showdown,
            seat.put_in,
            NULL if seat.won is None else seat.won,
            NULL if seat.owed is None else seat.owed,
            NULL if seat.cash_out is None else seat.cash_out,
            seat.side_payments,
            player.bounty_won,
            seat.rake,
            NULL if seat.net is None else seat.net,
            FLOAT_NULL if seat.ev_net is None else seat.ev_net,
        )


def add_actions(sheet: Sheet, key: int, replay: Replay) -> None:
    names = [sheet.word(seat.player.name) for seat in replay.seats]
    street, street_name = -1, NO_WORD
    for order, step in enumerate(replay.steps):
        if step.street != street:
            street, street_name = step.street, sheet.word(STREET_NAMES[step.street])
        sheet.rows += sheet.pack(
            key,
            order,
            street_name,
            step.seat.player.seat,
            names[step.seat.place],
            sheet.word(step.kind),
            step.amount,
            step.all_in,
            step.pot,
            step.price,
            NULL if step.stack is None else step.stack,
            step.raises,
            step.callers,
            step.could_raise,
        )


def add_pots(sheet: Sheet, key: int, replay: Replay) -> None:
    for number, pot in enumerate(replay.pots):
        for claim in pot.claims:
            _add_claim(sheet, key, replay, number, claim, True)
        for seat in replay.seats:
            if not seat.folded and seat not in pot.eligible:
                _add_claim(sheet, key, replay, number, Claim(seat, 0, "high", None), False)


def _add_claim(
    sheet: Sheet, key: int, replay: Replay, number: int, claim: Claim, eligible: bool
) -> None:
    pot, player = replay.pots[number], claim.seat.player
    sheet.rows += sheet.pack(
        key,
        number,
        claim.board,
        sheet.word(claim.half),
        player.seat,
        sheet.word(player.name),
        pot.size,
        pot.rake,
        eligible,
        NO_WORD if claim.strength is None else sheet.new_word(_best_five(claim, replay)),
        NO_WORD if claim.strength is None else sheet.word(category(claim.strength)),
        claim.wins,
        NULL if claim.seat.owed is None else claim.owed,
    )


def finding_row(key: int, file: str, finding: Finding) -> tuple[object, ...]:
    return (
        key, finding.code, finding.severity, finding.player, finding.expected, finding.actual,
        finding.message, file, finding.line,
    )  # fmt: skip


def _best_five(claim: Claim, replay: Replay) -> str:
    hole, board = claim.seat.player.cards, replay.boards[claim.board]
    return format_cards(
        best_five(replay.hand.game, hole, board, claim.half, replay.trips_beat_straight)
    )
