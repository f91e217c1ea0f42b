from functools import partial

import pytest

from hexfront.errors import BadFile
from hexfront.files import reading

decode_text = partial(reading.decode_text, source="a.tmx")
WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
FILES = ['description = "Caf{}"', "# r{}gles\n[army]\ncap = 3\n", '{{"name":"Br{}cke"}}']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", *WIDE])
def test_a_short_file_keeps_its_one_or_two_accents(encoding):
    for letters in [*"éèüßñøÅç€’œ×", "éé", "äö"]:
        for text in (each.format(letters) for each in FILES):
            assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_counts(encoding):
    text = "a = 1\n" * 100_000 + 'b = "é"\n'
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("markup", ['description = "{}"', '<property value="{}"/>', '["{}"]'])
@pytest.mark.parametrize("above", [0, 1000])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", "Переправа на рассвете."),
        ("gbk", "我们黎明渡河。"),
        ("cp1252", "Haltet den Übergang."),
        ("cp1252", "¡Defended el cañón!"),
    ],
)
def test_the_code_pages_of_the_games_languages(encoding, words, above, markup):
    text = '<object name="The old bridge" x="12"/>\n' * above + markup.format(words)
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["a +AGE- b +ZeVnLIqe-", "~{<:Ky2;S{#,~}"])
def test_ascii_is_never_taken_for_an_escaped_encoding(text):
    assert decode_text(text.encode()) == text


def test_a_comment_in_an_unknown_encoding_spoils_nothing_else():
    assert decode_text("# 戦車、\ncap = 3\n".encode("shift_jis")).endswith("\ncap = 3\n")


MAP = '<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8">\n<property value="{}"/>\n</map>'


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1251", "Курьер чат пляж выход Ему шлюз «Мост»"), ("gbk", "总部 舰船 榴弹炮 俘虏 丘")],
)
def test_a_lone_short_word_is_read_or_refused_and_never_garbled(encoding, words):
    for text in map(MAP.format, words.split()):
        try:
            assert decode_text(text.encode(encoding)) == text
        except BadFile as error:
            assert "a.tmx" in str(error) and "line 3" in str(error) and "UTF-8" in str(error)


@pytest.mark.parametrize("words", ["Brücke", "Переправа на рассвете", "我们黎明渡河。"])
def test_one_stray_byte_does_not_garble_the_rest(words):
    with pytest.raises(BadFile, match="not UTF-8 throughout"):
        decode_text(MAP.format(words).encode() + b"<!-- caf\xe9 -->")


def test_a_short_word_in_a_comment_is_no_reason_to_refuse():
    text = 'description = "The rules of the old bridge and the river"\ncap = 3 # 舰船\n'
    assert "cap = 3" in decode_text(text.encode("gbk"))
