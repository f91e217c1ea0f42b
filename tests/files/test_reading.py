import pytest

from hexfront.files.reading import decode_text

WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
FILES = ['description = "Caf{}"', "# r{}gles\n[army]\ncap = 3\n", '{{"a":"{}"}}']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", *WIDE])
def test_a_short_file_keeps_its_one_or_two_accents(encoding):
    for letters in [*"éèüßñøÅç€’œ×", "éé", "äö", "àé"]:
        for text in (each.format(letters) for each in FILES):
            assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_counts(encoding):
    text = "a = 1\n" * 100_000 + 'b = "é"\n'
    assert decode_text(text.encode(encoding)) == text


def test_a_comment_in_an_unknown_encoding_spoils_nothing_else():
    assert decode_text("# 戦車、\ncap = 3\n".encode("shift_jis")).endswith("\ncap = 3\n")
