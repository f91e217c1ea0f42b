"""Packing and installing, through the commands."""

import gzip
import json
import stat
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from hexfront.packs import contents
from tests.river import write_river
from tests.support import hexfront, link


@pytest.fixture
def folder(tmp_path):
    return write_river(tmp_path / "river").parent


@pytest.fixture
def pack(folder):
    assert hexfront("pack", folder, "--out", folder.with_name("sent")).exit_code == 0
    return folder.with_name("sent.hexpack")


@pytest.fixture
def files(pack):
    with ZipFile(pack) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "kit/" not in name}


def zipped(files):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tree(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*") if p.is_file()
    }


def refused(pack, data, home):
    """Returns the message, having seen that nothing was left anywhere."""
    pack.write_bytes(data)
    before = tree(pack.parent)
    result = hexfront("install", pack)
    assert result.exit_code == 1 and tree(pack.parent) == before
    assert [path.name for path in (home / "maps").rglob("*")] == [".packs"]
    return result.stderr


def test_a_pack_installs_in_an_empty_home_as_it_was_made(folder, pack, home):
    assert hexfront("check", pack).exit_code == hexfront("install", pack).exit_code == 0
    made, installed = tree(folder), tree(home / "maps" / "river")
    assert installed.keys() - made.keys() == {"hexpack.toml"}
    made = {n: each for n, each in made.items() if not n.startswith(("kit/.", "kit/extensions"))}
    assert [n for n in made if made[n] != installed[n] and "tiled-project" not in n] == []
    assert hexfront("check", "river").stdout.startswith("river: ok\n")


def test_it_replaces_only_when_asked_and_keeps_what_was_there(pack, home):
    hexfront("install", pack)
    (mine := home / "maps" / "river" / "notes.txt").write_text("mine")
    assert "--replace" in hexfront("install", pack).stderr and mine.exists()
    assert hexfront("install", pack, "--replace").exit_code == 0 and not mine.exists()
    assert [p.read_text() for p in (home / "maps" / ".packs").rglob("notes.txt")] == ["mine"]


def test_a_replacement_that_fails_leaves_the_old_folder(pack, home, monkeypatch):
    hexfront("install", pack)
    before, rename = tree(home / "maps"), Path.replace

    def failing(path, target):
        if path.name == "pack":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    assert "No space left" in hexfront("install", pack, "--replace").stderr
    assert tree(home / "maps") == before


@pytest.mark.parametrize(
    "respell",
    [lambda name: f"river/{name}", lambda name: f"river\\{name}", lambda name: f"./{name}"],
)
def test_a_folder_that_was_zipped_installs_the_same(pack, files, home, respell):
    litter = {"__MACOSX/river/._ford.tmx": b"x", respell(".DS_Store"): b"x"}
    pack.write_bytes(zipped({respell(name): data for name, data in files.items()} | litter))
    assert hexfront("install", pack).exit_code == 0
    assert tree(home / "maps" / "river") == files


@pytest.mark.parametrize(
    ("encoding", "meant"),
    [
        *((each, "Brücke.txt") for each in ("utf-8", "cp437")),
        *(("cp850", "Río Ávila.txt"), ("cp866", "Переправа.txt"), ("gbk", "黎明渡河.txt")),
    ],
)
@pytest.mark.slow
def test_names_that_a_zip_does_not_mark_as_unicode(pack, files, home, encoding, meant):
    name = meant.encode(encoding)
    blank = "Q" * (len(name) - 4) + ".txt"
    pack.write_bytes(zipped(files | {blank: b"x"}).replace(blank.encode(), name))
    hexfront("install", pack)
    assert meant in tree(home / "maps" / "river")


@pytest.mark.parametrize("name", ["hexpack.toml", "hexpack.TOML"])
def test_a_manifest_typed_by_hand(pack, files, home, name):
    del files["hexpack.toml"]
    manifest = 'Format = "1"\r\nName = " Far Bank "'.encode("utf-16")
    pack.write_bytes(zipped(files | {name: manifest}))
    hexfront("install", pack)
    assert (home / "maps" / "Far Bank" / "ford.tmx").is_file()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("../../../out.txt", "", "outside the pack"),
        ("..\\out.txt", "", "outside the pack"),
        ("C:/out.txt", "", "not every system allows"),
        ("nul.txt", "", "not every system allows"),
        ("FORD.tmx", "", "one name on some systems"),
        ("a" * 150 + ".txt", "", "limit of 150"),
        ("bot.py", "", "not a map, a picture or other data"),
        ("inner.hexpack", "", "Unzip it"),
        ("hexpack.toml", "format = 2", "Update it"),
        ("hexpack.toml", 'name = "../out"', "cannot be that of a folder"),
        ("hexpack.toml", 'name = "kit"', "no pack may be called"),
        ("keep.tmx", "<map", "keep.tmx"),
        ("campaign.toml", 'title = "A"\nmissions = ["a.tmx"]', 'There is no file "a.tmx"'),
    ],
)
@pytest.mark.slow
def test_one_bad_file_keeps_all_out(pack, files, home, name, content, words):
    assert words in refused(pack, zipped(files | {name: content}), home)


def test_a_link_is_refused(pack, files, home):
    link = ZipInfo("notes.txt")
    link.external_attr = stat.S_IFLNK << 16
    assert "is a link" in refused(pack, zipped(files | {link: "ford.tmx"}), home)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:5000], "cut off"),
        (lambda data: data[:300] + bytes(20) + data[320:], "damaged"),
        (gzip.compress, "gzip"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (lambda data: b"<!DOCTYPE html>", "not a pack"),
    ],
)
def test_a_bad_download_is_named(pack, home, spoil, words):
    assert words in refused(pack, spoil(pack.read_bytes()), home)


def test_the_limits(pack, files, home, monkeypatch):
    many = {f"{number}.txt": "" for number in range(contents.MOST_FILES)}
    assert "2,000 files" in refused(pack, zipped(files | many), home)
    monkeypatch.setattr(contents, "MOST_BYTES", 1 << 20)
    assert "limit of 1 MB" in refused(pack, zipped(files | {"a.txt": bytes(1 << 20)}), home)


def test_a_tiled_project_brings_no_commands_of_its_own(pack, files, home):
    project = {"commands": [{"command": "other"}], "extensionsPath": "x", "folders": ["."]}
    pack.write_bytes(zipped(files | {"a.tiled-project": json.dumps(project)}))
    hexfront("install", pack)
    kept = json.loads((home / "maps" / "river" / "a.tiled-project").read_text())
    assert kept.keys() == {"commands", "folders"}
    assert {each["command"] for each in kept["commands"]} == {"hexfront"}


@pytest.mark.parametrize("name", ["bot.py", "link.txt"])
def test_packing_leaves_out_what_is_not_data_and_gives_the_same_bytes(folder, pack, name):
    first = pack.read_bytes()
    if name == "link.txt":
        link(folder / name, folder / "ford.tmx")
    else:
        (folder / name).write_text("")
    assert name in hexfront("pack", folder, "--out", pack).stdout
    assert pack.read_bytes() == first


def test_packing_refuses_a_map_that_needs_a_file_from_far_outside(folder):
    (deep := folder.with_name("a") / "b").mkdir(parents=True)
    (folder / "mine.png").rename(folder.with_name("mine.png"))
    folder = folder.rename(deep / "river")
    rules = folder / "marsh.toml"
    rules.write_text(rules.read_text().replace('"mine.png"', '"../../../mine.png"'))
    out = folder.with_name("a.hexpack")
    assert "Move it into the folder" in hexfront("pack", folder, "--out", out).stderr
    assert not out.exists()


def test_packing_overwrites_no_other_file(folder):
    (out := folder.with_name("photos.hexpack")).write_bytes(data := zipped({"a.png": "x"}))
    assert "left as it is" in hexfront("pack", folder, "--out", out).stderr
    assert out.read_bytes() == data


def test_playing_a_pack_says_to_install_it(pack):
    assert "hexfront install" in hexfront("play", pack).stderr
