"""`three58 arena`: one player against two of another, with the same cards from each seat."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import TypeAlias

import click
import msgspec

from three58.api.i18n import say
from three58.bots import beginner, easy, medium
from three58.game.cards import KITTY_SIZE, RANK, in_order
from three58.game.commands import Discard, Gift, Give, Move, NameContract, PlayCard, ReturnCards
from three58.game.contracts import CONTRACTS, MISERE, NO_TRUMP, targets
from three58.game.decide import decide
from three58.game.events import DealStarted, GameCreated
from three58.game.evolve import replay
from three58.game.exchange import GiftDue, gifts_due
from three58.game.knowledge import Knowledge
from three58.game.refusal import Refusal
from three58.game.rules import PRESETS, SEATS, Rules, next_dealer
from three58.game.setup import Setup
from three58.game.shuffle import salt_after_passes, shuffle
from three58.game.state import Game, ScoreRow
from three58.game.tricks import beats, winning_play
from three58.game.variant import variant
from three58.table.views import knowledge

Chooser: TypeAlias = Callable[[Knowledge, Random], Move]

PLAYERS = ("random", "beginner", "naive", "easy", "medium", "flat", "strong", "hints")
DEALER = 0
SECRET = "00" * 32


@click.command()
@click.argument("player", type=click.Choice(PLAYERS))
@click.argument("opponent", type=click.Choice(PLAYERS))
@click.option(
    "--deals",
    type=click.IntRange(min=2),
    default=1000,
    show_default=True,
    help="How many deals. Each is played three times. Under each_contract_once they are "
    "rounded up to whole games, at least two.",
)
@click.option("--seed", default=0, show_default=True, help="Fixes the cards and every choice.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="turkish", show_default=True)
@click.option("--exchange", is_flag=True, help="Open deals with an exchange, as later deals do.")
@click.option("--jobs", type=click.IntRange(min=1), help="Processes.  [default: one a core]")
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change one of the preset's options, as in no_trump=true. May be repeated.",
)
@click.option(
    "--contract",
    type=click.Choice(list(CONTRACTS)),
    help="Measure one contract alone: the dealer always names it.",
)
def arena(
    player: str,
    opponent: str,
    deals: int,
    seed: int,
    preset: str,
    exchange: bool,
    jobs: int | None,
    options: Sequence[str] = (),
    contract: str | None = None,
) -> None:
    """Measure PLAYER against two of OPPONENT, in points a deal."""
    from tqdm import tqdm  # here, so that the other commands start quickly

    rules, name = _changed(PRESETS[preset], options), " ".join((preset, *options))
    if contract:
        rules, name = _allowing(rules, contract), f"{name}, {contract} alone"
    count, unit, played = deals, "deal", f"{deals} duplicate deals"
    if rules.each_contract_once:
        count, unit = max(2, ceil(deals / rules.deals)), "game"
        played = f"{count} duplicate games of {rules.deals} deals"
    choosers = _chooser(player), _chooser(opponent)
    play = partial(duplicate_deal, *choosers, rules, exchange, contract=contract)
    seeds = [f"{seed}:{number}" for number in range(count)]
    outcomes = _in_parallel(play, seeds, min(count, jobs or os.cpu_count() or 1))
    points = list(tqdm(outcomes, total=count, unit=unit, disable=None, leave=False))

    measure = "points a deal" if rules.misere else "tricks a deal above target"
    click.echo(f"{player} against two {opponent}: {played}, {name}, seed {seed}")
    click.echo(f"{_with_interval([fmean(each) for each in points])} {measure}")
    for role, target in enumerate(targets(DEALER, rules, CONTRACTS.get(contract or ""))):
        click.echo(f"{_with_interval([each[role] for each in points])} with a target of {target}")


def _changed(rules: Rules, options: Sequence[str]) -> Rules:
    refusal = partial(click.BadParameter, param_hint="--option")
    values = dict(vars(rules))
    for name, _, value in (option.partition("=") for option in options):
        if name not in values:
            raise refusal(f"{name!r} is not one of {', '.join(values)}.")
        values[name] = value
    try:
        rules = msgspec.convert(values, Rules, strict=False)
        variant(rules)
    except msgspec.ValidationError as error:
        raise refusal(str(error)) from None
    except Refusal as not_a_game:
        raise refusal(say("en", not_a_game.code, not_a_game.reason)) from None
    if rules.deals < 1 or rules.passes < 0:
        raise refusal("deals must be at least 1, and passes at least 0.")
    return rules


def _allowing(rules: Rules, contract: str) -> Rules:
    """The rules, changed so that the dealer may name that contract in every deal."""
    return replace(
        rules,
        no_trump=rules.no_trump or contract == NO_TRUMP.name,
        misere=rules.misere or contract == MISERE.name,
        each_contract_once=False,
    )


def duplicate_deal(
    player: Chooser,
    opponent: Chooser,
    rules: Rules,
    exchange: bool,
    seed: str,
    contract: str | None = None,
) -> list[float]:
    """The player's points a deal in each role, the dealer's first, with a turn in every seat.

    Under `each_contract_once` a call uses up a contract, so a whole game is played.
    """
    due = _gifts_earned(rules, seed) if exchange and not rules.each_contract_once else ()
    points: list[list[int]] = [[] for _ in SEATS]
    for seat in SEATS:
        choosers = [player if each == seat else opponent for each in SEATS]
        for row in _play(choosers, rules, due, seed, contract):
            points[(seat - row["dealer"]) % 3].append(row["points"][seat])
    return list(map(fmean, points))


def _gifts_earned(rules: Rules, seed: str) -> tuple[GiftDue, ...]:
    """The gifts due after a deal between medium players, which every rotation starts with."""
    points = _play([_medium] * 3, rules, (), f"before {seed}")[0]["points"]
    previous_dealer = next(seat for seat in SEATS if next_dealer(seat, rules) == DEALER)
    return gifts_due(rules, 2, previous_dealer, [points[(s - previous_dealer) % 3] for s in SEATS])


def _play(
    choosers: Sequence[Chooser],
    rules: Rules,
    due: tuple[GiftDue, ...],
    seed: str,
    contract: str | None = None,
) -> tuple[ScoreRow, ...]:
    """One deal, or a game that nothing cuts short. `due` has the gifts of the first deal."""
    rules = replace(rules, points_to_win=0)
    rules = (
        replace(rules, twelve_wins=False) if rules.each_contract_once else replace(rules, deals=1)
    )
    game = replay(Game(), [GameCreated(Setup(rules), SECRET)])
    game = replay(game, [_dealt(game, 1, DEALER, due, seed)])
    rngs = [Random(f"{seed}:{seat}") for seat in SEATS]
    while (seat := game.turn) is not None:
        if contract and game.phase == "trump":
            move: Move = NameContract(contract)
        else:  # Points are what is measured, so nobody is told that a deal is the game's last.
            move = choosers[seat](knowledge(game, seat)._replace(deal=0), rngs[seat])
        events = decide(game, seat, move, SECRET)
        if isinstance(new := events[-1], DealStarted):
            events[-1] = _dealt(game, new.deal, new.dealer, new.gifts_due or due, seed)
        game = replay(game, events)
    return game.score_sheet


def _dealt(
    game: Game, number: int, dealer: int, due: tuple[GiftDue, ...], seed: str
) -> DealStarted:
    """Deal from the seed alone, and not the last deal's play, so every rotation gets the same."""
    passes = game.deal.passes + 1 if number == game.deal.number else 0
    salt = salt_after_passes(seed if number == 1 else f"{seed}:{number}", passes)
    hands, kitty = shuffle(SECRET, salt)
    unseen = in_order(hands[dealer][game.variant.dealer_sees :])
    hands = tuple(map(in_order, hands))
    return DealStarted(number, dealer, hands, in_order(kitty), due, salt, SECRET, unseen)


def _in_parallel(
    play: Callable[[str], list[float]], seeds: list[str], jobs: int
) -> Iterator[list[float]]:
    if jobs == 1:
        yield from map(play, seeds)
        return
    import multiprocessing
    import signal

    # Only the parent hears Ctrl-C, and leaving the block ends the others.
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, seeds)


def _with_interval(values: Sequence[float]) -> str:
    error = NormalDist().inv_cdf(0.975) * stdev(values) / len(values) ** 0.5
    return f"{fmean(values):+.3f} ± {error:.3f} (95%)"


def _chooser(name: str) -> Chooser:
    if name in ("flat", "strong", "hints"):
        from three58.bots.strong import search, warm_up  # here, because it loads numba

        warm_up()  # compile once here, so that each process finds the code on disk
        if name == "hints":
            return _hints
        return partial(search.best_move, style=search.FLAT if name == "flat" else search.STRONG)
    simple: dict[str, Chooser] = {
        "random": _random,
        "beginner": beginner.choose,
        "naive": _naive,
        "easy": easy.choose,
        "medium": _medium,
    }
    return simple[name]


def _medium(known: Knowledge, _rng: Random) -> Move:
    return medium.choose(known)


def _hints(known: Knowledge, rng: Random) -> Move:
    from three58.bots import strong

    return strong.advise(known, rng).move


def _naive(known: Knowledge, rng: Random) -> Move:
    """Take a trick with the highest card if any wins. Otherwise, part with the lowest cards."""
    cards = sorted(known.legal_cards, key=RANK.__getitem__)
    if known.phase == "discard" and known.contract != MISERE:
        return Discard(tuple(cards[:KITTY_SIZE]))
    if known.phase != "play":
        return easy.choose(known, rng)
    if known.trick and known.contract != MISERE:
        best = winning_play(known.trick, known.trump).card
        if winners := [card for card in cards if beats(card, best, known.trump)]:
            return PlayCard(winners[-1])
    return PlayCard(cards[0])


def _random(known: Knowledge, rng: Random) -> Move:
    cards = rng.sample(known.legal_cards, len(known.legal_cards))
    match known.phase:
        case "exchange":
            gifts = []
            for _, to_seat, most in known.gifts_due:
                size = rng.randint(0, most) if known.rules.exchange == "optional" else most
                gifts.append(Gift(to_seat, tuple(cards.pop() for _ in range(size))))
            return Give(tuple(gifts))
        case "return":
            return ReturnCards(tuple(cards[: known.return_due]))
        case "trump":
            return NameContract(rng.choice(known.legal_contracts))
        case "discard":
            return Discard(tuple(cards[:KITTY_SIZE]))
    return PlayCard(cards[0])
