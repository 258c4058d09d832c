"""The plain values that the native module raises and returns."""

from typing import NamedTuple

# Each move from a position, with the moves that answer it.
Tree = dict[str, "Tree"]


class Error(ValueError):
    """A refusal. `code` is the protocol's, such as "illegal-move"."""

    __module__ = "boardline"

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Result(NamedTuple):
    """How a game has ended, in the protocol's words."""

    outcome: str
    """Such as "red-wins" or "draw"; in Snake "won", "lost" or "stopped"."""
    reason: str | None
    """Such as "checkmate". None if a record only states the outcome."""
    winner: str | None
    """A colour. None for a draw, and in Snake."""


class Variation(NamedTuple):
    """A move and the play that is expected after it, scored for the player who moves."""

    moves: list[str]
    score: int | None
    """In hundredths of a pawn. None for a forced result, and for a pilot's move."""
    mate: int | None
    """A forced win in this many of the winner's moves; negative if the other player wins."""


class Analysis(NamedTuple):
    """What a search has found."""

    variations: list[Variation]
    """Best first, and at most `multipv`."""
    depth: int
    nodes: int
    time: int
    """In milliseconds."""

    @property
    def best(self) -> str:
        """The move to play."""
        return self.variations[0].moves[0]

    @property
    def score(self) -> int | None:
        """That of the best variation."""
        return self.variations[0].score

    @property
    def mate(self) -> int | None:
        """That of the best variation."""
        return self.variations[0].mate


class Solution(NamedTuple):
    """What is proved for the side to move."""

    verdict: str
    """One of "win", "loss", "draw", "none" (no win by the method) and "unknown"."""
    moves: list[str]
    """For a win or a loss, the line to the game's end against the longest defence."""
    winning_moves: int | None
    """How many of those the winner makes."""
    is_shortest: bool
    tree: Tree
    """That line, and the defender's other tries, each with its refutation."""


class Source(NamedTuple):
    """How a record was read."""

    format: str
    encoding: str
    is_encoding_guessed: bool
    is_rule_guessed: bool
    skipped: list[str]
    """What the file has and the record has not."""
    warnings: list[str]
    """What was wrong with the file, in sentences."""
