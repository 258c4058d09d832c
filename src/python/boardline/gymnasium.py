"""Gymnasium environments, single and vectorised, over `Batch`.

Importing this registers boardline/Snake-v0, boardline/Gomoku-v0 and boardline/Xiangqi-v0. The last
two are played against the engine. Their keywords are those of `Batch`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, Space
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._native import Batch
from ._spaces import METADATA, check_render_mode, observation_box, render

Observation = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

# Gymnasium's own tools choose actions with no look at the mask, so an illegal one must not raise.
DEFAULTS: dict[str, dict[str, object]] = {
    "snake": {"size": 10, "limit": 1000},
    "gomoku": {"size": 15, "opponent": "white", "level": 1, "illegal": "lose"},
    "xiangqi": {"opponent": "black", "level": 1, "illegal": "lose"},
}


def new_batch(
    game: str, count: int, options: dict[str, object]
) -> tuple[Batch, Space[Observation]]:
    """The games, and the space of one's observation."""
    # A preset has a size and a limit of its own.
    defaults = {} if "preset" in options else DEFAULTS.get(game, {})
    if "opponent" in options and options["opponent"] in (None, "none"):
        defaults = defaults | {"level": None}
    batch = Batch(game, count, autoreset=False, **defaults | options)
    return batch, observation_box(game, batch.observation_shape)


def check_options(options: object) -> None:
    if options is not None and not isinstance(options, Mapping):
        raise TypeError(f"options must be a dictionary, not {type(options).__name__}")


class Env(gymnasium.Env[Observation, np.int64]):
    """One game. `info` has the `action_mask` and the `score`."""

    metadata = dict(METADATA)

    def __init__(self, game: str, render_mode: str | None = None, **options: object) -> None:
        self.render_mode = check_render_mode(render_mode)
        self.batch, self.observation_space = new_batch(game, 1, options)
        self.action_space = Discrete(self.batch.action_count)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        check_options(options)
        super().reset(seed=seed)
        observations, masks = self.batch.reset(seed)
        return observations[0], self.observed(masks)

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, masks = self.batch.step(np.array([action]))
        info = self.observed(masks)
        return observations[0], rewards.item(), terminated.item(), truncated.item(), info

    def observed(self, masks: Flags) -> Info:
        if self.render_mode == "human":
            self.render()
        self.mask: Flags = masks[0]
        return {"action_mask": self.mask.view(np.int8), "score": self.batch.scores.item()}

    def action_masks(self) -> Flags:
        """The mask, under the name that learners with masks ask for."""
        return self.mask.copy()

    def render(self) -> Any:  # noqa: ANN401
        return render(self.batch.game(0), self.render_mode)


class VectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many games, each of which steps as an `Env` does under Gymnasium's `SyncVectorEnv`."""

    def __init__(
        self,
        game: str,
        num_envs: int,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = check_render_mode(render_mode)
        # To Gymnasium's `make`, -1 is no limit.
        if max_episode_steps not in (None, -1):
            options["max_steps"] = max_episode_steps
        self.batch, self.single_observation_space = new_batch(game, num_envs, options)
        self.single_action_space = Discrete(self.batch.action_count)
        self.num_envs = num_envs
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.ended: Flags = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """`options["reset_mask"]` has a flag for each game: whether to start it again."""
        check_options(options)
        only = (options or {}).get("reset_mask")
        observations, masks = self.batch.reset(seed, only=only)
        super().reset(seed=seed if isinstance(seed, int) else None)
        self.ended[slice(None) if only is None else np.asarray(only)] = False
        return observations, self.info(masks)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        observations, rewards, terminated, truncated, masks = self.batch.step(actions)
        final: Info = {}
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            if self.ended.any():
                observations, masks = self.batch.reset(only=self.ended)
                terminated[self.ended] = truncated[self.ended] = False
            self.ended = terminated | truncated
        elif self.autoreset_mode is AutoresetMode.SAME_STEP:
            if (ended := terminated | truncated).any():
                final = self.final_info(observations, masks, ended)
                observations, masks = self.batch.reset(only=ended)
        info = self.info(masks) | final
        return observations, rewards.astype(np.float64), terminated, truncated, info

    def info(self, masks: Flags, games: Flags | None = None) -> Info:
        """Gymnasium's `_key` says which games have a `key`."""
        games = np.ones(self.num_envs, np.bool_) if games is None else games
        values = {"action_mask": masks.view(np.int8), "score": self.batch.scores}
        return values | {"_action_mask": games.copy(), "_score": games.copy()}

    def final_info(self, observations: Observation, masks: Flags, ended: Flags) -> Info:
        last = np.full(self.num_envs, None)
        for game in np.flatnonzero(ended):
            last[game] = observations[game]
        values = {"final_obs": last, "final_info": self.info(masks, ended)}
        return values | {"_final_obs": ended.copy(), "_final_info": ended.copy()}

    def render(self) -> tuple[Any, ...] | None:
        if not self.render_mode:
            return None
        return tuple(
            render(self.batch.game(game), self.render_mode) for game in range(self.num_envs)
        )


for name in DEFAULTS:
    gymnasium.register(
        f"boardline/{name.title()}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:VectorEnv",
        kwargs={"game": name},
    )
