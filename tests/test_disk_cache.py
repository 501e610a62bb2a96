import os

import pytest

from judge import disk_cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def test_what_is_written_is_read_back_and_is_private(folder):
    assert disk_cache.read("map") is None
    disk_cache.write("map", b"one\ntwo")
    assert (disk_cache.read("map"), disk_cache.read("Map")) == (b"one\ntwo", None)
    assert folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("kept", [0, 30, 65, -1])
def test_a_file_that_was_cut_short_counts_as_missing(folder, kept):
    disk_cache.write("map", b"a whole picture")
    (path,) = folder.iterdir()
    path.write_bytes(path.read_bytes()[:kept])
    assert disk_cache.read("map") is None


def test_a_folder_that_cannot_be_made_is_done_without(folder):
    folder.write_text("in the way")
    disk_cache.write("map", b"picture")
    assert disk_cache.read("map") is None


def test_the_oldest_files_go_when_it_is_full(folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 100_000)
    disk_cache.write("old", bytes(60_000))
    os.utime(next(folder.iterdir()), (0, 0))
    disk_cache.write("new", bytes(60_000))
    disk_cache.prune()
    assert (disk_cache.read("old"), disk_cache.read("new")) == (None, bytes(60_000))


def test_writing_keeps_it_from_growing_for_ever(folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 0)
    for number in range(1000):
        disk_cache.write(str(number), b"")
    assert len(list(folder.iterdir())) < 700
