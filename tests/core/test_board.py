"""Notes between the processes of one audit."""

from pathlib import Path

import pytest

from probata.core.board import Board, Correspondent, new_board


@pytest.fixture
def board():
    with new_board() as made:
        yield made.about("python")


def notes(reader):
    return [note for _, note in reader.news()]


def test_each_note_reaches_the_others_once_and_in_order(board):
    one, other = Correspondent(board), Correspondent(board)
    one.post(b"first")
    one.post(b"second")
    assert notes(other) == [b"first", b"second"]
    one.post(b"third")
    assert (notes(one), notes(other), notes(other)) == ([], [b"third"], [])
    assert notes(Correspondent(board)) == [b"first", b"second", b"third"]


def test_topics_are_apart(board):
    one, other = Correspondent(board), Correspondent(board.about("php"))
    one.post(b"first")
    board.announce("solved")
    assert (notes(other), other.has_company) == ([], False)
    assert (board.has_announced("solved"), board.about("php").has_announced("solved")) == (True, False)


@pytest.mark.parametrize("written", [3, 8, 30])
def test_a_note_that_is_half_written_waits(board, written):
    Correspondent(board).post(b"a note of some length")
    (file,) = Path(board.folder).iterdir()
    whole, reader = file.read_bytes(), Correspondent(board)
    file.write_bytes(whole[:written])
    assert notes(reader) == []
    file.write_bytes(whole)
    assert notes(reader) == [b"a note of some length"]


def test_no_note_can_be_read_on_disk_and_none_stays_there():
    with new_board() as board:
        Correspondent(board).post(b"a made-up password")
        (file,) = Path(board.folder).iterdir()
        assert b"password" not in file.read_bytes()
        assert notes(Correspondent(Board(board.folder, b"another key"))) == []
    assert not Path(board.folder).exists()


def test_a_folder_that_is_gone_only_loses_notes(tmp_path):
    alone = Correspondent(Board(str(tmp_path / "gone"), b"key"))
    alone.post(b"first")
    assert notes(alone) == []


def test_no_note_follows_one_that_was_too_long(board):
    one, other = Correspondent(board), Correspondent(board)
    for note in (b"first", bytes(2**31), b"third"):
        one.post(note)
    assert notes(other) == [b"first"]
