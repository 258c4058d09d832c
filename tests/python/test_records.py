"""Reading, editing and writing records."""

import copy
import pickle
import random
from pathlib import Path

import pytest

import boardline
from boardline import Error, Record, Xiangqi

DATA = Path(__file__).parents[1] / "data"
FILES = sorted([*DATA.glob("gomoku*"), *DATA.glob("xiangqi*"), *DATA.glob("saves-v?/*")])
THREE = b'[Event "A"]\n1. h2e2 *\n[Event "B"]\n1. h2h8 *\n[Event "C"]\n1. b0c2 *'


def facts(record):
    nodes = [(node.ply, node.move, node.comment, node.mark) for node in record.root.descendants()]
    return record.name, record.tags, record.moves, record.result, record.game().fen(), nodes


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_is_read_as_load_reads_it_and_survives_a_pickle(path):
    engine = boardline.Engine()
    for number, record in enumerate(boardline.read(path), 1):
        engine.run(f'load "{path}" game={number}')
        assert record.game().fen() == engine.run("fen")[0]["fen"]
        assert record.write().decode().splitlines() == engine.run("export native")[0]["lines"]
        assert record.end.game().moves == record.moves
        assert facts(boardline.read(path.read_bytes())[number - 1]) == facts(record)
        assert facts(pickle.loads(pickle.dumps(record))) == facts(copy.copy(record))


@pytest.mark.parametrize("tag", ["", '[Result "1/2-1/2"]\n', '[Termination "resignation"]\n'])
def test_a_plain_game_is_the_same_before_and_after_it_is_read_whole(tag):
    for seed in range(30):
        game, choice = Xiangqi(), random.Random(seed).choice
        while game.legal_moves() and len(game.moves) < 20 * seed:
            game.play(choice(game.legal_moves()))
        text = Record(game).write("pgn-chinese").replace(b"\n", f"\n{tag}".encode(), 1)
        record, whole = boardline.read(text)[0], boardline.read(text, rule="standard")[0]
        assert facts(record) == facts(whole) and record.moves == game.moves
        record.tags["Red"] = "not kept"
        record.set_tag("Black", "kept")
        assert record.tags == whole.tags | {"Black": "kept"}


def test_a_damaged_game_is_an_error_in_its_place():
    records = boardline.read(THREE)
    assert len(records) == 3 and records[-1].tags["Event"] == "C"
    assert [record.moves for record in records[::-2]] == [["b0c2"], ["h2e2"]]
    with pytest.raises(Error, match="game 2: "):
        list(records)
    with pytest.raises(IndexError):
        records[3]
    with pytest.warns(UserWarning, match="game 2: "):
        assert len(list(boardline.read(THREE, skip_damaged=True))) == 2
    assert boardline.read(THREE, salvage=True)[1].source.warnings
    for call in [lambda: boardline.read(b""), lambda: list(boardline.read(THREE, salvaje=True))]:
        with pytest.raises(Error):
            call()


def test_a_deleted_node_never_stands_for_a_later_one():
    record = Record(Xiangqi())
    kept, deleted = record.play("h2e2"), record.play("h9g7")
    record.delete()
    later = record.play("b9c7")
    assert later != deleted and later == record.end and kept.children == [later]
    for call in [lambda: deleted.move, lambda: record.go_to(deleted)]:
        with pytest.raises(Error, match="deleted"):
            call()
    with pytest.raises(Error, match="another record"):
        Record(Xiangqi()).go_to(kept)


def test_edits_are_made_at_the_cursor():
    record = Record(Xiangqi())
    record.play("h2e2")
    record.go_to(record.root)
    record.play("C8.5")
    record.promote()
    record.set_comment("二\nlines")
    record.resign()
    assert record.moves == ["b2e2"] and record.result == ("red-wins", "resignation", "red")
    with pytest.warns(UserWarning):
        record.write("wxf")
    assert facts(boardline.read(record.write("pgn"))[0])[-1] == facts(record)[-1]


def test_a_save_loses_nothing(tmp_path):
    path, game = tmp_path / "games.pgn", Xiangqi()
    for move in ["h2e2", "h9g7"]:
        game.play(move)
        Record(game).save(path, append=True)
    assert [len(record.moves) for record in boardline.read(path)] == [1, 2]
    with pytest.raises(Error) as refusal:
        Record(game).save(path)
    assert refusal.value.code == "exists"
    with pytest.warns(UserWarning):
        Record(game).save(path, replace=True)
    assert len(boardline.read(path)) == 1 and len(boardline.read(f"{path}.bak")) == 2


@pytest.mark.filterwarnings("ignore:the old file")
def test_a_game_of_a_collection_replaces_only_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("games.pgn")
    path.write_bytes(THREE.replace(b"h2h8", b"b2e2"))
    _, second, third = boardline.read(path)
    stale = copy.copy(second)
    for record, comment in [(second, "x"), (third, "y"), (second, "x z")]:
        record.set_comment(comment)
        record.save("diagram.svg")
        record.save(path)
    found = [(record.tags["Event"], record.end.comment) for record in boardline.read(path)]
    assert found == [("A", ""), ("B", "x z"), ("C", "y")]
    assert [backup.name for backup in tmp_path.glob("*.pgn.bak*")] == ["games.pgn.bak"]
    with pytest.raises(Error, match="has been changed.*append=True.*replace=True"):
        stale.save(path)

    new = Record(Xiangqi())
    new.save(path, append=True)
    new.play("c3c4")
    new.save(path)
    assert [it.moves for it in boardline.read(path)] == [["h2e2"], ["b2e2"], ["b0c2"], ["c3c4"]]


def test_labels_belong_to_a_node():
    for game in [boardline.Gomoku(), Xiangqi()]:
        record = Record(game)
        node = record.play(game.legal_moves()[0])
        for cell, text in [((6, 7), "a"), ((0, 1), "好"), ((2, 2), "b"), ((2, 2), "")]:
            record.set_label(cell, text)
        for cell, text in [((-1, 0), "a"), ((0, 99), "a"), ((2**70, 0), "a"), ((0, 0), "a\nb")]:
            with pytest.raises(Error):
                record.set_label(cell, text)
        assert node.labels == {(6, 7): "a", (0, 1): "好"} and record.root.labels == {}
        assert pickle.loads(pickle.dumps(record)).end.labels == node.labels
    with pytest.raises(Error):
        Record(boardline.Snake()).set_label((0, 0), "a")


def test_a_game_that_only_its_file_names_takes_the_name_into_a_collection(tmp_path):
    single = tmp_path / "Two cannons.pgn"
    single.write_text("1. h2e2 *")
    engine = boardline.Engine()
    engine.run(f'load "{single}"')
    engine.run(f'save "{tmp_path / "by-command.pgn"}" append=on')
    record = boardline.read(single)[0]
    record.save(tmp_path / "all.pgn", append=True)
    assert record.tags["Title"] == "Two cannons"
    assert (tmp_path / "all.pgn").read_text() == (tmp_path / "by-command.pgn").read_text()
