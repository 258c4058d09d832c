"""Snake, Gomoku and Xiangqi: the games, their records, the engine, and batches for learning.

docs/python.md is the manual. `boardline.gymnasium` and `boardline.pettingzoo` are the adapters.
"""

from ._native import (
    VERSION,
    Batch,
    Engine,
    Game,
    Gomoku,
    Node,
    Record,
    Records,
    Searcher,
    Snake,
    Xiangqi,
    read,
)
from ._values import Analysis, Error, Result, Solution, Source, Variation

__version__ = VERSION

__all__ = [
    "Analysis",
    "Batch",
    "Engine",
    "Error",
    "Game",
    "Gomoku",
    "Node",
    "Record",
    "Records",
    "Result",
    "Searcher",
    "Snake",
    "Solution",
    "Source",
    "Variation",
    "Xiangqi",
    "read",
]
