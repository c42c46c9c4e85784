import re
from string import Formatter
from uuid import uuid4

import pytest

from tests.api.positions import DEAL, OPENING, after, flaws, play
from tests.support.processes import API_KEY
from three58.api.i18n import LANGUAGES, SENTENCES, say
from three58.api.problems import STATUSES
from three58.game.cards import DECK, SUITS
from three58.game.contracts import CONTRACTS
from three58.game.rules import SEATS

NOT_FOUND = {"en": "Not found", "tr": "Bulunamadı", "pl": "Nie znaleziono", "bg": "Не е намерено"}
TURKISH = {"Accept-Language": "tr"}


def facts_in(sentence):
    return {field for _, field, _, _ in Formatter().parse(sentence) if field}


def sentences(language):
    """All but the tables of a grammatical case, which only some languages have."""
    topics = [each for each in SENTENCES[language].items() if not each[0].startswith("ranks_")]
    return {(topic, reason): text for topic, texts in topics for reason, text in texts.items()}


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_a_translation_has_every_sentence_with_the_same_facts(language):
    english, translated = sentences("en"), sentences(language)

    assert translated.keys() == english.keys()
    for key, text in translated.items():
        assert "" != text != english[key] != "", key
        assert facts_in(text) == facts_in(english[key]), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_names_a_card(language):
    for key, text in sentences(language).items():
        assert not re.search(r"\b[CDHS][2-9TJQKA]\b", text), key


CODES = {
    "card": DECK,
    **dict.fromkeys(("played", "kept", "higher", "ace"), DECK),
    "suit": SUITS,
    "contract": CONTRACTS,
    "contracts": [(*CONTRACTS, "pass")],
    "phase": ["exchange", "return", "trump", "discard", "play", "break", "finished"],
    "kind": ["human", "bot", "open"],
    **dict.fromkeys(("seat", "turn", "due[0][0]", "due[1][0]"), SEATS),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_code_in_a_sentence_is_put_into_words(language):
    for (topic, reason), text in sentences(language).items():
        fields = {field: spec for _, field, spec, _ in Formatter().parse(text) if field}
        for field in fields.keys() & CODES.keys() if topic != "names" else ():
            assert fields[field], (topic, reason, field)
            for code in CODES[field]:
                facts = dict.fromkeys(fields, 1) | {name: next(iter(CODES[name])) for name in CODES}
                facts |= {field: code, "due": [(code, 1)] * 2}
                words = say(language, topic, reason, facts)
                assert not re.search(r"\b[CDHS][2-9TJQKA]\b", words), words
                assert not (text.startswith("{") and words[0].islower()), words


@pytest.mark.parametrize(
    ("language", "missing", "named", "nameless"),
    [
        ("en", "The queen of hearts is not in the hand.", "It is {}'s turn.", "Player 2"),
        ("tr", "Kupa kızı elde yok.", "Şimdi {} oynuyor.", "Oyuncu 2"),
        ("pl", "W ręce nie ma damy kier.", "Teraz ruch ma {}.", "Gracz 2"),
        ("bg", "В ръката няма дама купа.", "На ред е {}.", "Играч 2"),
    ],
)
def test_cards_and_players_are_named_as_people_name_them(api, language, missing, named, nameless):
    def detail(*move):
        return table.send(*move, headers={"Accept-Language": language}).json()["detail"]

    name = "ayşe {card} <b>"
    seats = [{"kind": "human", "name": name}, {"kind": "human"}, {"kind": "human"}]
    table = api.create(scripted_deals=[DEAL], seats=seats)

    assert detail(1, "trump", {"suit": "clubs"}) == named.format(name)
    table.send(*OPENING[0])
    assert detail(0, "discards", {"cards": ["C2", "C3", "C4", "HQ"]}) == missing
    table.send(*OPENING[1])
    assert detail(*play(2, "S2")) == named.format(nameless)


def test_an_erased_name_is_in_no_sentence(api):
    ann = {"kind": "human", "name": "Ann", "player_id": str(uuid4())}
    table = api.create(scripted_deals=[DEAL], seats=[ann, {"kind": "human"}, {"kind": "human"}])
    early = (1, "trump", {"suit": "clubs"})
    assert table.send(*early).json()["detail"] == "It is Ann's turn."

    assert api.post("/v1/erasures", {"player_id": ann["player_id"]}, API_KEY).ok

    assert table.send(*early).json()["detail"] == "It is Player 1's turn."


def test_a_fault_in_a_record_names_its_player(api):
    deal = DEAL | {"trump": "clubs", "discards": OPENING[1][2]["cards"], "plays": ["DA", "S2"]}
    record = {"format": "3-5-8/1", "names": ["Ann", "Bora", "Cem"], "deals": [deal]}

    verdict = api.post("/v1/verdicts", record, API_KEY)

    assert verdict.json()["fault"]["detail"] == (
        "Deal 1, Cem: The two of spades cannot be played while the hand holds diamonds, "
        "the suit led."
    )


def test_the_codes_with_a_status_are_those_with_a_title():
    assert STATUSES.keys() == {code for code, reason in sentences("en") if reason == "title"}


@pytest.mark.parametrize(
    ("header", "language"),
    [
        *((header, "tr") for header in ("tr", "TR-tr", "tr_TR", "de, tr;q=0.5", "en;q=0.1, tr")),
        *((header, "en") for header in (None, "de", "*", "en-GB, tr;q=0.9", "tr;q=0", ";,q=")),
        ("trv", "en"),
        ("pl-PL, en;q=0.8", "pl"),
        ("ru, bg;q=0.9", "bg"),
    ],
)
def test_accept_language_picks_the_language(api, header, language):
    response = api.get("/nowhere", headers={"Accept-Language": header})

    assert response.json()["title"] == NOT_FOUND[language]
    assert response.json()["code"] == "not_found"
    assert response.headers["Content-Language"] == language
    assert "Accept-Language" in response.headers["Vary"]


def test_suits_and_field_errors_are_translated_too(api):
    table = after(api, *OPENING, play(1, "DA"))

    assert "karo" in table.send(*play(2, "S2"), headers=TURKISH).json()["detail"]
    assert flaws(table.send(2, "plays", {}, headers=TURKISH)) == {"/card": "Bu alan zorunludur."}
