"""Two games that differ only in cards that a viewer cannot see send that viewer the same bytes.

To cover a new route, give it a line in `probes`. A test fails until every route of a game has one.
"""

import random
import re
from functools import cache
from itertools import combinations

import pytest

from tests.api.seats import join
from tests.support.client import Table, choose, new_key
from tests.support.deals import as_deal
from tests.support.processes import API_KEY
from three58.api import contract
from three58.game.cards import DECK
from three58.game.commands import Discard, Gift, Give, NameContract, PlayCard
from three58.game.decide import decide
from three58.game.evolve import replay
from three58.game.refusal import Refusal
from three58.game.rules import Rules
from three58.game.setup import Player, ScriptedDeal, Setup
from three58.game.state import Game
from three58.table import seating
from three58.table.people import NO_PEOPLE
from three58.table.views import Viewer, game_view

RULES = {"first_dealer": "first_seat", "twelve_wins": False, "deals": 3}
SECRET = "00" * 32
# The deal, the phase, and how many cards of that deal have been played.
MOMENTS = [(1, "trump", 0), (1, "discard", 0), (1, "play", 7), (2, "exchange", 0), (2, "play", 1)]
# These succeed for some viewers, so they are probed last. No other probe changes anything.
CHANGES = (
    "sayReady",
    "sendReaction",
    "comeBack",
    "makeOffer",
    "answerOffer",
    "resumeGame",
    "holdGame",
    "releaseGame",
    "addSpectatorToken",
    "replaceSeatToken",
    "removePlayer",
    "leaveGame",
    "abortGame",
    "deleteGame",
)


def probes(game):
    """Requests as `operationId: [(query, body)]`, from the viewer's game."""
    you = game.get("you", {})
    hand, legal = you.get("hand", []), you.get("legal_cards", [])
    # A seat that has cards to choose tries each one that it may not.
    wrong = [card for card in DECK if card not in legal] if legal else ["SA"]

    def gifts(card):
        pile = [card, *hand]
        return [
            {"to_seat": due["to_seat"], "cards": [pile.pop(0) for _ in range(due["count"])]}
            for due in you.get("gifts_due") or [{"to_seat": 0, "count": 1}]
        ]

    def moves(phase, body):
        tried = wrong if phase == game["phase"] else wrong[:1]
        return [({}, {}), *(({}, body(card)) for card in tried)]

    versions = (0, game["version"] - 2, -1)
    pages = ({}, {"after": 4, "limit": 3}, {"after": game["version"] - 1, "wait": 1}, {"limit": 0})
    streams = ({"after": 4, "seconds": 1}, {"with_game": "true", "seconds": 1}, {"seconds": 0})
    return {
        "getGame": [({}, None), *(({"version": version}, None) for version in versions)],
        "listEvents": [(query, None) for query in (*pages, {"with_game": "true"})],
        "streamEvents": [(query, None) for query in streams],
        "exchangeCards": moves("exchange", lambda card: {"gifts": gifts(card)}),
        "nameTrump": [({}, {"suit": "Kupa"}), ({}, {"suit": "clubs", "expected_version": 9999})],
        "nameNoTrump": [({}, {}), ({}, {"expected_version": 9999})],
        "nameMisere": [({}, {})],
        "passDeal": [({}, {})],
        "returnCards": moves("return", lambda card: {"cards": [card]}),
        "discardCards": moves("discard", lambda card: {"cards": [card, *(hand or DECK)[:3]]}),
        "playCard": moves("play", lambda card: {"card": card}),
        "getRecord": [({}, None)],
        "getHint": [({}, None)],  # refusals; tests/worker/test_search.py has the answers
        "getAnalysis": [({}, None)],
        "getRematchSeat": [({}, None)],
        "getPresence": [({}, None)],
        "renewInvite": [({}, None)],
        "fillWithBots": [({}, {})],
        "askForRematch": [({}, {})],
        "claimTricks": [({}, {})],
        "declineRematch": [({}, None)],
        "getAudit": [({}, None)],
        "seatSubstitute": [({}, {})],  # refusals; `substitute` below has the answer
        **{name: [({}, None)] for name in CHANGES},
        "makeOffer": [({}, {"kind": "take_back"})],
        "answerOffer": [({}, {"accept": False})],
        "sendReaction": [({}, {"reaction": "oops"})],
    }


@cache
def game_operations():
    return {each.name: each for each in contract.operations() if "{id}" in each.path}


# Making the twin. The rules core says which redeals allow the same moves; its views have no say.


def begin(decks):
    script = tuple(ScriptedDeal(**as_deal(tuple(deck))) for deck in decks)
    setup = Setup(Rules(**RULES), True, script)
    return replay(Game(), seating.create(setup, [Player()] * 3, SECRET, SECRET))


def advance(game, seat, route, body):
    match route:
        case "exchanges":
            move = Give(tuple(Gift(gift["to_seat"], (*gift["cards"],)) for gift in body["gifts"]))
        case "trump":
            move = NameContract(body["suit"])
        case "discards":
            move = Discard(tuple(body["cards"]))
        case _:
            move = PlayCard(body["card"])
    return replay(game, decide(game, seat, move, SECRET))


def swapped(value, swap):
    if isinstance(value, dict):
        return {name: swapped(item, swap) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [swapped(item, swap) for item in value]
    return swap.get(value, value)


def knowledge(game, seat):
    """The sets of cards that the rules show `seat` in this deal."""
    deal = game.deal
    known = [deal.shown, *([play.card] for play in deal.plays)]
    if seat is not None:
        known.append(deal.hands[seat])
    if seat == deal.dealer:
        known += [deal.discards, deal.kitty if deal.kitty_taken else ()]
    for exchange in deal.exchanges:
        if seat in (exchange.from_seat, exchange.to_seat):
            known += [exchange.given, exchange.returned]
    return [set(cards) for cards in known]


def real_and_twin(moment, seat):
    """Two games, each as its decks and its moves."""
    rng = random.Random(3)
    decks = [rng.sample(DECK, 52) for _ in range(3)]
    game, moves = begin(decks), [[], []]
    while (game.deal.number, game.phase, len(game.deal.plays)) != moment:
        move = game.turn, *choose(game_view("", game, NO_PEOPLE, Viewer(game.turn)), rng)
        moves[game.deal.number - 1].append(move)
        game = advance(game, *move)

    now, known = game.deal.number - 1, knowledge(game, seat)
    hidden = [card for card in DECK if not any(card in cards for cards in known)]
    pairs = list(combinations(hidden, 2))
    twin_decks = [*decks[: now + 1], *(rng.sample(DECK, 52) for _ in decks[now + 1 :])]
    twin_moves = list(moves)
    for a, b in rng.sample(pairs, 60):
        new_decks, new_moves = list(twin_decks), list(twin_moves)
        new_decks[now], new_moves[now] = swapped((new_decks[now], new_moves[now]), {a: b, b: a})
        twin = begin(new_decks)
        try:
            for move in (*new_moves[0], *new_moves[1]):
                twin = advance(twin, *move)
        except Refusal:
            continue
        if knowledge(twin, seat) == known:
            twin_decks, twin_moves = new_decks, new_moves

    assert sum(a != b for a, b in zip(decks[now], twin_decks[now], strict=True)) >= 10
    return (decks, moves[0] + moves[1]), (twin_decks, twin_moves[0] + twin_moves[1])


# Comparing what is sent.

VARYING = re.compile(
    r'("(?:request_id|at|\w+_at|break_until|next_commitment|\w*token|token_id|invite_code)":")[^"]*'
)


def text_of(response, version):
    """A stream is read as far as the event `version`, without its heartbeats."""
    if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
        return response.text
    text = b""
    with response:
        chunks = response.iter_content(None)
        while not re.search(rb"id: %d\n.*\n\n" % version, text):
            text += next(chunks)
    return text.decode().replace(": heartbeat\n\n", "")


def as_sent(response, game_id, version):
    """An ETag is a digest of the body with its id and commitment, so it varies as they do."""
    headers = dict(response.headers)
    del headers["Date"], headers["X-Request-Id"]
    if "ETag" in headers:
        headers["ETag"] = len(headers["ETag"])
    sent = response.status_code, headers, text_of(response, version)
    return VARYING.sub(r"\1", repr(sent).replace(game_id, ""))


def operate(table, route, body=None):
    response = table.api.post(f"{table.path}/{route}", body, API_KEY)
    assert response.ok, response.text
    return response


def hold(table):
    return operate(table, "hold")


def substitute(table):
    operate(table, "seats/0/leave")
    response = operate(table, "seats/0/player", {"name": "Deniz"})
    table.tokens |= Table(table.api, response.json()).tokens
    return response


def all_that_is_sent(api, decks, moves, seat, then=None, **settings):
    """The operator does `then` after the moves. Its answer counts as sent to a seated viewer."""
    settings |= {"rules": RULES, "offers": True, "reactions": ["oops"]}
    table = api.create(scripted_deals=list(map(as_deal, decks)), **settings)
    if moves and "hold" in settings:
        operate(table, "release")
    live = f"{table.path}/stream?seconds=30&with_game=true"
    sent, retry = [api.request("GET", live, table.token(seat), stream=True)], None
    for move in moves:
        key = new_key()
        response = table.send(*move, key=key)
        assert response.status_code == 200, response.text
        if move[0] == seat:
            sent.append(response)
            retry = move, key
    if retry:
        sent.append(table.send(*retry[0], key=retry[1]))

    game = table.view(seat)
    sent = [as_sent(response, table.id, game["version"]) for response in sent]
    if then:
        response, game = then(table), table.view(seat)
        if seat is not None:
            sent.append(as_sent(response, table.id, game["version"]))
    for each in range(3):
        table.view(each)  # so that all are connected, however long the moves took
    for token in [table.token(seat)] + ([API_KEY] if seat is None else []):
        for name, cases in probes(game).items():
            operation = game_operations()[name]
            path = operation.path.format(id=table.id, seat=0, n=len(game["score_sheet"]) + 1)
            for query, body in cases:
                options = {"params": query, "json": body, "stream": True}
                response = api.request(operation.method, path, token, **options)
                assert not response.ok or operation.method == "GET" or name in CHANGES, (name, body)
                sent.append(as_sent(response, table.id, game["version"]))
    return sent


@pytest.mark.parametrize("seat", [0, 1, 2, None], ids=["seat0", "seat1", "seat2", "public"])
@pytest.mark.parametrize("moment", MOMENTS, ids=lambda moment: f"{moment[1]}{moment[0]}")
def test_redealing_the_hidden_cards_changes_nothing_that_a_viewer_is_sent(api, moment, seat):
    real, twin = real_and_twin(moment, seat)

    assert all_that_is_sent(api, *real, seat) == all_that_is_sent(api, *twin, seat)


@pytest.mark.parametrize("seat", [0, None], ids=["seat0", "public"])
@pytest.mark.parametrize(
    ("moment", "settings"),
    [
        pytest.param(MOMENTS[0], {"hold": "start"}, id="held at the start"),
        pytest.param(MOMENTS[3], {"hold": "each_deal"}, id="held between deals"),
        pytest.param(MOMENTS[3], {"break_seconds": 300}, id="break"),
    ],
)
def test_a_table_that_waits_for_a_deal_is_sent_none_of_its_cards(api, moment, settings, seat):
    real, twin = real_and_twin(moment, None)  # so the viewer's next hand differs too

    sent = all_that_is_sent(api, *real, seat, **settings)

    assert sent == all_that_is_sent(api, *twin, seat, **settings)


@pytest.mark.parametrize("seat", [0, None], ids=["seat0", "public"])
@pytest.mark.parametrize(
    ("moment", "then"), [(MOMENTS[2], hold), (MOMENTS[4], substitute)], ids=["hold", "substitute"]
)
def test_a_hold_or_a_substitute_in_the_middle_of_a_deal_shows_no_card(api, moment, then, seat):
    real, twin = real_and_twin(moment, seat)

    assert all_that_is_sent(api, *real, seat, then) == all_that_is_sent(api, *twin, seat, then)


@pytest.mark.parametrize(("route", "seat"), [("joins", 2), ("bots", 0)])
def test_whoever_fills_the_table_is_sent_no_hidden_card(api, route, seat):
    def answer(decks):
        seats = [{}, {}, {"kind": "open"}]
        table = api.create(seats=seats, rules=RULES, scripted_deals=[*map(as_deal, decks)])
        response = join(table) if route == "joins" else table.send(seat, route)
        assert len(response.json().get("game", response.json())["you"]["hand"]) == 16
        return as_sent(response, table.id, 0)

    real, twin = real_and_twin(MOMENTS[0], seat)

    assert answer(real[0]) == answer(twin[0])


def test_a_viewer_who_can_see_the_difference_is_sent_it(api):
    real, twin = real_and_twin(MOMENTS[0], seat=0)

    assert all_that_is_sent(api, *real, 1) != all_that_is_sent(api, *twin, 1)


def test_every_route_of_a_game_is_probed(table):
    assert probes(table.view(0)).keys() == game_operations().keys()
