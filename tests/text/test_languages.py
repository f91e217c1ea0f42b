"""The catalogues are whole, and what is stored stays English."""

import re

import pytest

from assets.source.phrases import game_template, story_template
from hexfront.storage.catalogues import LANGUAGES, language_for, read_catalogue, speak
from hexfront.text.grammar import counted
from hexfront.text.names import own_name, title
from hexfront.text.translation import tr, tr_data

CODES = ["de", "es", "ru", "zh_Hans"]


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak("en")


def phrases(catalogue):
    return {each.id for each in catalogue if each.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize(("name", "make"), [("game", game_template), ("story", story_template)])
def test_the_template_has_every_phrase(name, make):
    assert phrases(read_catalogue(LANGUAGES / f"{name}.pot")) == phrases(make())


@pytest.mark.parametrize("name", ["game", "story"])
@pytest.mark.parametrize("code", CODES)
def test_a_language_is_whole_and_keeps_every_placeholder(code, name):
    catalogue = read_catalogue(LANGUAGES / code / f"{name}.po")
    assert phrases(catalogue) == phrases(read_catalogue(LANGUAGES / f"{name}.pot"))
    assert "Model-translated" in catalogue.header_comment
    for each in (each for each in catalogue if each.id):
        wanted = set(re.findall(r"\{[^}]*\}?", forms(each.id)[0]))
        assert len(forms(each.string)) == (catalogue.num_plurals if each.pluralizable else 1)
        for text in forms(each.string):
            assert text and not each.fuzzy, each.id
            assert set(re.findall(r"\{[^}]*\}?", text)) == wanted, each.id


def test_plurals_are_the_languages_own():
    speak("ru")
    words = [counted(n, "round").split()[1] for n in (1, 2, 5, 11, 21)]
    assert words == ["раунд", "раунда", "раундов", "раундов", "раунд"]


def test_names_are_translated_and_unknown_ones_kept():
    speak("de")
    assert [title("tank"), title("war_dog")] == ["Panzer", "War dog"]
    assert [own_name("2nd Tank"), own_name("2nd Wind")] == ["Panzer Nr. 2", "2nd Wind"]


@pytest.mark.parametrize(
    ("system", "code"),
    [("de_AT.UTF-8", "de"), ("zh_CN.UTF-8", "zh_Hans"), ("fr_FR", "en"), ("C", "en"), ("?", "en")],
)
def test_it_follows_the_system(monkeypatch, system, code):
    monkeypatch.setenv("LANGUAGE", system)
    assert (language_for(""), language_for("es-MX")) == (code, "es")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_map_brings_a_translation_but_cannot_reword_the_game(tmp_path, encoding):
    text = 'msgid "Dawn"\r\nmsgstr "Frühe {x.y}"\r\n\r\nmsgid "Cancel"\r\nmsgstr "Los"\r\n'
    (tmp_path / "de.po").write_bytes(text.encode(encoding))
    assert speak("de", [tmp_path]) == []
    assert (tr_data("Dawn"), tr("Cancel")) == ("Frühe {x.y}", "Abbrechen")


def test_a_damaged_translation_is_named(tmp_path):
    (tmp_path / "de.po").write_text("Dawn = Morgen")
    (problem,) = speak("de", [tmp_path])
    assert "de.po" in problem and title("tank") == "Panzer"
