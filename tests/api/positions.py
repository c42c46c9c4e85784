"""A deal that is easy to reason about, and assertions on refusals."""


def cards(text):
    return text.split()


def whole_suit(letter):
    return [letter + rank for rank in "23456789TJQKA"]


# Seat 0 has the two of diamonds, so deals. With clubs as trump it takes twelve tricks or more.
DEAL = {
    "hands": [
        whole_suit("C") + cards("D2 D3 D4"),
        cards("D5 D8 DA") + whole_suit("H"),
        cards("D6 D7 DK") + whole_suit("S"),
    ],
    "kitty": cards("D9 DT DJ DQ"),
}
TRUMP = (0, "trump", {"suit": "clubs"})
DISCARD = (0, "discards", {"cards": cards("C2 D2 D3 D4")})
OPENING = (TRUMP, DISCARD)
REUSED = (422, "idempotency_key_reused")
MOVE_ROUTES = ("exchanges", "trump", "discards", "plays")


def play(seat, card):
    return seat, "plays", {"card": card}


def after(api, *moves, **rules):
    """A game whose first two deals are `DEAL`, after these moves."""
    table = api.create(scripted_deals=[DEAL, DEAL], rules=rules)
    for move in moves:
        response = table.send(*move)
        assert response.status_code == 200, response.text
    return table


def outcome(response):
    return response.status_code, response.json().get("code")


def flaws(response):
    """What an `invalid_request` says, by pointer."""
    assert outcome(response) == (400, "invalid_request"), response.text
    return {error["pointer"]: error["detail"] for error in response.json()["errors"]}


def assert_replays(again, first):
    assert first.ok
    assert "Idempotent-Replayed" not in first.headers
    assert again.headers["Idempotent-Replayed"] == "true"
    assert (again.status_code, again.content) == (first.status_code, first.content)
    assert again.headers.get("Location") == first.headers.get("Location")
