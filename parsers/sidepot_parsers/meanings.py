"""What lines mean, for the right-hand side of a room's grammar."""

from typing import Final

from sidepot_parsers.grammar import Meaning
from sidepot_parsers.model import Action, ActionKind, Payment
from sidepot_parsers.patterns import Fields
from sidepot_parsers.transcript import Transcript

_RUNS: Final = {"second": 1, "third": 2, "2": 1, "3": 2}


def does(kind: ActionKind) -> Meaning:
    """A post or a decision, with the {amount}, {total}, {increment} or {cards} in its pattern."""

    def act(transcript: Transcript, fields: Fields) -> None:
        transcript.hand.actions.append(
            Action(
                transcript.street,
                transcript.who,
                kind,
                fields.amount,
                fields.total,
                fields.increment,
                fields.all_in,
                transcript.line,
            )
        )
        if fields.cards:
            transcript.reveal(fields.cards)

    return act


def deals(street: int) -> Meaning:
    """Board cards. An optional group `run` holds FIRST, SECOND or THIRD, or 1, 2 or 3."""

    def deal(transcript: Transcript, fields: Fields) -> None:
        transcript.deal(street, fields.cards, _run(fields))

    return deal


def repeats_board(transcript: Transcript, fields: Fields) -> None:
    transcript.confirm_board(fields.cards, _run(fields) or transcript.run)


def names_run(transcript: Transcript, fields: Fields) -> None:
    transcript.run = _run(fields)


def _run(fields: Fields) -> int:
    run = fields.text("run")
    return _RUNS.get(run.lower(), 0) if run else 0


def places_button(transcript: Transcript, fields: Fields) -> None:
    """The button's seat, in the group `button`. Seat 0 means that there is none."""
    transcript.hand.button = int(fields.text("button")) or None


def counts_seats(transcript: Transcript, fields: Fields) -> None:
    """The table's size, in the optional group `size`."""
    size = fields.text("size")
    transcript.hand.max_seats = int(size) if size else None


def is_dealt(transcript: Transcript, fields: Fields) -> None:
    """Hole cards, which mark the hero unless several players' are given."""
    if fields.cards:
        hand = transcript.hand
        if not [player for player in hand.players if player.cards]:
            if hand.hero is None:
                hand.hero = transcript.who
                transcript.hero_is_inferred = True
        elif transcript.hero_is_inferred and hand.hero != transcript.who:
            hand.hero = None
        transcript.reveal(fields.cards)


def shows(transcript: Transcript, fields: Fields) -> None:
    transcript.player.showed = True
    transcript.reveal(fields.cards)


def mucks(transcript: Transcript, fields: Fields) -> None:
    transcript.player.mucked = True
    transcript.reveal(fields.cards)


def leaves(transcript: Transcript, fields: Fields) -> None:
    """Leaves, sits out, times out or is disconnected."""
    transcript.player.left = True


def sits_out(transcript: Transcript, fields: Fields) -> None:
    """Has a seat, and is not dealt in."""
    transcript.player.sitting_out = True


def folds_away(transcript: Transcript, fields: Fields) -> None:
    """Is folded for timing out or losing the connection."""
    leaves(transcript, fields)
    does("fold")(transcript, fields)


def payment(transcript: Transcript, fields: Fields, sign: int = 1) -> Payment:
    return Payment(transcript.who, sign * (fields.amount or 0), transcript.line)


def is_returned(transcript: Transcript, fields: Fields) -> None:
    transcript.hand.returns.append(payment(transcript, fields))


def collects(transcript: Transcript, fields: Fields) -> None:
    """A payout. Optional groups name its pot: `main`, or `side` with the side pot's number."""
    payout = payment(transcript, fields)
    side = fields.groups.get("side")
    if side is not None:
        payout.pot = int(side or "1")
    elif fields.groups.get("main") is not None:
        payout.pot = 0
    transcript.hand.payouts.append(payout)


def cashes_out(transcript: Transcript, fields: Fields) -> None:
    transcript.hand.cash_outs.append(payment(transcript, fields))


def pays_aside(transcript: Transcript, fields: Fields) -> None:
    transcript.hand.side_payments.append(payment(transcript, fields, -1))


def is_paid_aside(transcript: Transcript, fields: Fields) -> None:
    transcript.hand.side_payments.append(payment(transcript, fields))


def wins_bounty(transcript: Transcript, fields: Fields) -> None:
    transcript.player.bounty_won += fields.amount or 0


def house_adds(transcript: Transcript, fields: Fields) -> None:
    transcript.hand.house_money += fields.amount or 0


def totals(transcript: Transcript, fields: Fields) -> None:
    """The pot as {total}, with optional groups `rake`, `tax`, and any whose name starts `fee`."""
    hand = transcript.hand
    hand.result_line = transcript.line
    hand.total_pot = fields.total
    hand.rake = fields.money("rake")
    hand.tax = fields.money("tax") or 0
    hand.fees = 0
    for name in fields.groups:
        if name.startswith("fee"):
            hand.fees += fields.money(name) or 0


def opens_summary(transcript: Transcript, fields: Fields) -> None:
    transcript.in_summary = True


def is_recapped(transcript: Transcript, fields: Fields) -> None:
    """A summary's line on one player, which may repeat their {cards} and winnings ({amount})."""
    transcript.recapped += 1
    if fields.cards:
        transcript.reveal(fields.cards)
    if fields.amount is not None:
        transcript.player.summary_won = (transcript.player.summary_won or 0) + fields.amount


def cancels(transcript: Transcript, fields: Fields) -> None:
    transcript.hand.cancelled = True


def changes_nothing(transcript: Transcript, fields: Fields) -> None:
    """Quicker than `ignored` for a line that stands in most hands, since it is remembered."""
