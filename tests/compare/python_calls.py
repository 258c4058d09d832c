"""Times each call of the Python module on a small and a large input, by CPU time.

Usage: python3 tests/compare/python_calls.py [WORD], for the rows that have the word
"""

import copy
import pickle
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import boardline
from boardline import Batch, Engine, Game, Gomoku, Record, Searcher, Snake, Xiangqi

SECONDS = 0.02
Rows = Iterator[tuple[str, Callable[[], object]]]


def microseconds(call: Callable[[], object]) -> float:
    call()
    count = 1
    while True:
        started = time.process_time()
        for _ in range(count):
            call()
        if (spent := time.process_time() - started) >= SECONDS:
            return spent / count * 1e6
        count *= 4


def played(game: Game, plies: int) -> Game:
    choice = random.Random(1).choice
    while len(game.moves) < plies:
        game.play(choice(game.legal_moves()))
        if game.result:
            game.undo()
    return game


def long_snake() -> Game:
    game = Snake(size=256, length=100, wrap=True, seed=1)
    for step in range(100_000):
        game.play("d" if step % 200 == 199 else "r")
    return game


def calls_of_game(game: Game, scratch: Path) -> Rows:
    move = game.safe_moves()[0] if isinstance(game, Snake) else game.legal_moves()[0]
    action, pickled, record = game.action_of(move), pickle.dumps(game), Record(game)
    native, searcher = record.write(), Searcher()

    def there_and_back(step: Callable[[], None]) -> None:
        step()
        game.undo()

    yield "new", partial(type(game), **game.settings)
    yield "new from fen", partial(type(game), fen=game.fen(), **game.settings)  # type: ignore[call-arg]
    yield "play, undo", lambda: there_and_back(lambda: game.play(move))
    yield "apply, undo", lambda: there_and_back(lambda: game.apply(action))
    for name in ["settings", "result", "moves", "key", "body", "obstacles", "is_in_check"]:
        if hasattr(game, name):
            yield name, partial(getattr, game, name)
    methods = "legal_moves legal_actions action_mask observation fen copy svg __str__"
    for name in [*methods.split(), "pieces", "stones", "fouls", "safe_moves"]:
        if hasattr(game, name):
            yield name, getattr(game, name)
    yield "write_move", lambda: game.write_move(move, "wxf")
    yield "action_of", lambda: game.action_of(move)
    yield "perft 1", lambda: game.perft(1)
    yield "pickle", lambda: pickle.dumps(game)
    yield "unpickle", lambda: pickle.loads(pickled)
    yield "best_move level 1", lambda: game.best_move(level=1)
    yield "best_move 1000 nodes", lambda: game.best_move(nodes=1000)
    yield "analyse depth 1", lambda: searcher.analyse(game, depth=1)
    if not isinstance(game, Snake):
        yield "solve 1000 nodes", lambda: searcher.solve(game, nodes=1000)
    yield "Record", lambda: Record(game)
    for name in ["tags", "moves", "result", "end"]:
        yield f"record.{name}", partial(getattr, record, name)
    yield "record.game", record.game
    yield "record copy", lambda: copy.copy(record)
    yield "record's moves by nodes", lambda: [node.move for node in record.root.descendants()]
    yield "record.write", record.write
    yield "record.save", lambda: record.save(scratch / f"{id(record)}.txt")
    yield "read", lambda: boardline.read(native)[0]


def calls_of_engine() -> Rows:
    engine = Engine()
    yield "Engine", Engine
    for line in ["isready", "newgame xiangqi", "legal", "state", "set flip on", "go depth 1"]:
        yield line, partial(engine.run, line)
    yield "move, undo", lambda: (engine.run("move h2e2"), engine.run("undo"))
    engine.run("auto 200 random")
    for line in ["tree", "history", "export pgn", "eval"]:
        yield line, partial(engine.run, line)


def calls_of_batch(name: str, count: int, options: dict[str, object]) -> Rows:
    batch = Batch(name, count, **options)
    yield "new", lambda: Batch(name, count, **options)
    yield "reset", batch.reset
    yield "random_actions", batch.random_actions
    yield "random_actions, step", lambda: batch.step(batch.random_actions())


def groups(scratch: Path) -> Iterator[tuple[str, Rows]]:
    games = {
        "snake 10": Snake(size=10, seed=1),
        "snake 256, 100,000 steps": long_snake(),
        "gomoku 15": played(Gomoku(size=15), 4),
        "renju 26, 200 stones": played(Gomoku(size=26, rule="renju"), 200),
        "xiangqi": Xiangqi(),
        "xiangqi, 200 plies": played(Xiangqi(), 200),
    }
    for name, game in games.items():
        yield name, calls_of_game(game, scratch)
    yield "engine", calls_of_engine()
    batches: list[tuple[str, int, dict[str, object]]] = [
        *(
            (name, count, {})
            for name in ["snake", "gomoku", "xiangqi"]
            for count in [1, 256, 16384]
        ),
        ("snake", 256, {"size": 10, "obstacles": 10}),
        ("gomoku", 256, {"rule": "renju"}),
        ("gomoku", 256, {"opponent": "white", "level": 1}),
        ("xiangqi", 256, {"opponent": "black", "level": 1}),
        ("xiangqi", 256, {"opponent": "black", "level": "random"}),
    ]
    for name, count, options in batches:
        yield f"batch {name} {count} {options or ''}", calls_of_batch(name, count, options)


def main() -> None:
    wanted = "".join(sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        for group, rows in groups(Path(scratch)):
            for name, call in rows:
                if wanted in f"{group}: {name}":
                    print(f"{microseconds(call):12,.2f} µs  {group}: {name}", flush=True)


if __name__ == "__main__":
    main()
