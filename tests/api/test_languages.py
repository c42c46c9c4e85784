import re
import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from tests.api.positions import OPENING, after, flaws, play

TEXTS = tomllib.loads((files("service.api") / "i18n.toml").read_text(encoding="utf-8"))
TURKISH = {"Accept-Language": "tr"}


def facts_in(sentence):
    return {field for _, field, _, _ in Formatter().parse(sentence) if field}


@pytest.mark.parametrize("topic", TEXTS)
def test_every_sentence_is_in_both_languages_and_names_no_card(topic):
    sentences = {reason: texts for reason, texts in TEXTS[topic].items() if reason != "status"}

    assert "title" in sentences or "status" not in TEXTS[topic]
    for reason, texts in sentences.items():
        assert texts.keys() == {"en", "tr"}, reason
        assert "" != texts["en"] != texts["tr"] != "", reason
        assert facts_in(texts["tr"]) <= facts_in(texts["en"]), reason
        assert not re.search(r"\b[CDHS][2-9TJQKA]\b", f"{texts['en']} {texts['tr']}"), reason


@pytest.mark.parametrize(
    ("header", "language"),
    [
        *((header, "tr") for header in ("tr", "TR-tr", "tr_TR", "de, tr;q=0.5", "en;q=0.1, tr")),
        *((header, "en") for header in (None, "de", "*", "en-GB, tr;q=0.9", "tr;q=0", ";,q=")),
        ("trv", "en"),
    ],
)
def test_accept_language_picks_the_language(api, header, language):
    response = api.get("/nowhere", headers={"Accept-Language": header})

    assert response.json()["title"] == {"en": "Not found", "tr": "Bulunamadı"}[language]
    assert response.json()["code"] == "not_found"
    assert response.headers["Content-Language"] == language
    assert "Accept-Language" in response.headers["Vary"]


def test_suits_and_field_errors_are_translated_too(api):
    table = after(api, *OPENING, play(1, "DA"))

    assert "karo" in table.send(*play(2, "S2"), headers=TURKISH).json()["detail"]
    assert flaws(table.send(2, "plays", {}, headers=TURKISH)) == {"/card": "Bu alan zorunludur."}
