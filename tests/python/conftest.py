"""These tests run on the installed package: `pip install . && pytest tests/python`."""

import random
import signal

import pytest

import boardline

SETTINGS = [
    ("snake", {"size": 4, "limit": 60}),
    ("snake", {"size": (7, 3), "length": 3, "wrap": True, "tail": "solid", "limit": 60}),
    ("snake", {"size": 9, "obstacles": 12, "head": (1, 2), "limit": 60}),
    ("gomoku", {"size": 3, "win": 3}),
    ("gomoku", {"size": (26, 5), "rule": "caro"}),
    ("gomoku", {"size": 26, "win": 4, "rule": "standard"}),
    ("gomoku", {"size": 9, "rule": "renju"}),
    ("gomoku", {"size": 9, "opening": "swap2"}),
    ("gomoku", {"opening": "yamaguchi"}),
    ("gomoku", {"opening": "soosorv8"}),
    ("gomoku", {"opening": "taraguchi10"}),
    ("xiangqi", {}),
    ("xiangqi", {"rule": "capture", "first": "black"}),
    ("xiangqi", {"fen": "3k5/4a4/9/9/9/9/9/9/4C4/4K4 b"}),
]
CLASSES = {"snake": boardline.Snake, "gomoku": boardline.Gomoku, "xiangqi": boardline.Xiangqi}


@pytest.fixture(params=SETTINGS, ids=str)
def kind(request):
    """A game's name and its settings."""
    return request.param


@pytest.fixture
def start(kind):
    """Starts such a game, from a seed."""
    name, settings = kind
    return lambda seed=1: CLASSES[name](**settings, **{"seed": seed} if name == "snake" else {})


@pytest.fixture
def positions(start):
    """Three random games, at each move and at the end. Each must be left as it was."""

    def walk():
        for seed in range(3):
            game, choice = start(seed), random.Random(seed).choice
            while moves := game.legal_moves():
                yield game
                game.play(choice(game.name == "snake" and game.safe_moves() or moves))
            yield game

    return walk()


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """A shell's background job ignores SIGINT, and so would every program that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
