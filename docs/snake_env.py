"""Snake as a Gymnasium environment, single and vectorised. Needs `pip install gymnasium`.

An observation is the board, with each cell's index in CELLS. An action is an index in MOVES. An
apple earns 1, and a crash costs 1. `info` has the `score`, and as `action_mask` the moves that
survive. `settings` are those of `newgame snake`; their `limit` truncates an episode.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from client import Engine, Reply

MOVES = "udlr"
CELLS = ".HSAX"  # Free, head, body, apple, obstacle.
FREE, HEAD, BODY, APPLE, OBSTACLE = range(len(CELLS))
CELL_CODES = bytes.maketrans(CELLS.encode(), bytes(range(len(CELLS))))
SETTINGS = "size=10 limit=1000"

Board = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


class Step(NamedTuple):
    board: Board
    reward: float
    terminated: bool
    truncated: bool
    score: int
    action_mask: NDArray[np.int8]


class Games:
    """Numbered games of Snake in one boardline process."""

    def __init__(self, count: int, settings: str, program: str) -> None:
        self.engine = Engine(program)
        self.settings = settings
        self.scores = [0] * count
        self.engine.ask("set observe on")
        width, height = self.engine.ask(f"newgame snake {settings}")[0]["size"].split("x")
        self.shape = (int(height), int(width))
        self.board_space = Box(0, len(CELLS) - 1, self.shape, np.uint8)

    def new_game(self, random: np.random.Generator) -> str:
        return f"newgame snake {self.settings} seed={random.integers(1 << 53)}"

    def run(self, commands: Sequence[str]) -> list[Step]:
        """Gives each game its command."""
        lines = [line for game, command in enumerate(commands) for line in (f"use {game}", command)]
        answers = self.engine.ask_all(lines)[1::2]
        return [self.read(game, replies) for game, replies in enumerate(answers)]

    def read(self, game: int, replies: list[Reply]) -> Step:
        *earlier, state, legal = replies
        outcome = earlier[-1].get("outcome")
        apples = max(state["score"] - self.scores[game], 0)
        self.scores[game] = state["score"]
        codes = bytearray(state["cells"], "ascii").translate(CELL_CODES, b"/")
        return Step(
            board=np.frombuffer(codes, np.uint8).reshape(self.shape),
            reward=-1.0 if outcome == "lost" else float(apples),
            terminated=outcome in ("won", "lost"),
            truncated=outcome == "stopped",
            score=state["score"],
            action_mask=np.array([move in legal.get("safe", ()) for move in MOVES], np.int8),
        )


class SnakeEnv(gymnasium.Env[Board, np.int64]):
    metadata = {"render_modes": ["ansi"], "render_fps": 8}

    def __init__(
        self, settings: str = SETTINGS, program: str = "boardline", render_mode: str | None = None
    ) -> None:
        self.games = Games(1, settings, program)
        self.observation_space = self.games.board_space
        self.action_space = Discrete(len(MOVES))
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Board, Info]:
        super().reset(seed=seed)
        [step] = self.games.run([self.games.new_game(self.np_random)])
        return step.board, {"score": step.score, "action_mask": step.action_mask}

    def step(self, action: np.int64) -> tuple[Board, float, bool, bool, Info]:
        [step] = self.games.run([f"move {MOVES[action]}"])
        info = {"score": step.score, "action_mask": step.action_mask}
        return step.board, step.reward, step.terminated, step.truncated, info

    def render(self) -> str | None:
        return "\n".join(self.games.engine.ask("board")[0]["lines"]) if self.render_mode else None

    def close(self) -> None:
        self.games.engine.close()


class SnakeVectorEnv(VectorEnv[Board, NDArray[np.int64], NDArray[Any]]):
    """A game that has ended starts again at the next step, which ignores its action."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int, settings: str = SETTINGS, program: str = "boardline") -> None:
        self.games = Games(num_envs, settings, program)
        self.num_envs = num_envs
        self.single_observation_space = self.games.board_space
        self.single_action_space = Discrete(len(MOVES))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.ended: Flags = np.ones(num_envs, np.bool_)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Board, Info]:
        super().reset(seed=seed)
        self.ended[:] = True
        boards, *_, info = self.step(np.zeros(self.num_envs, np.int64))
        return boards, info

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Board, NDArray[np.float64], Flags, Flags, Info]:
        commands = [
            self.games.new_game(self.np_random) if ended else f"move {MOVES[action]}"
            for action, ended in zip(actions, self.ended, strict=True)
        ]
        columns = map(np.array, zip(*self.games.run(commands), strict=True))
        boards, rewards, terminated, truncated, scores, masks = columns
        self.ended = terminated | truncated
        info = {"score": scores, "action_mask": masks}
        # Gymnasium's `_key` says which games have a `key`.
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return boards, rewards, terminated, truncated, info

    def close_extras(self, **kwargs: object) -> None:
        self.games.engine.close()


gymnasium.register(
    "boardline/Snake-v0", f"{__name__}:SnakeEnv", vector_entry_point=f"{__name__}:SnakeVectorEnv"
)
