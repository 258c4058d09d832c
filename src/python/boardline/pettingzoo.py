"""Gomoku and Xiangqi as PettingZoo environments, in which two agents take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._native import Game, Gomoku, Xiangqi
from ._spaces import METADATA, check_render_mode, observation_box, render
from ._values import Error

Observation = dict[str, NDArray[Any]]

GAMES = {"gomoku": Gomoku, "xiangqi": Xiangqi}
AGENTS = ["player_0", "player_1"]


class Env(AECEnv[str, Observation, int | None]):
    """An agent is a `Game.player`, whatever colour an opening rule gives it. `game` is the game."""

    def __init__(self, game: str, render_mode: str | None = None, **settings: Any) -> None:  # noqa: ANN401
        super().__init__()  # type: ignore[no-untyped-call]
        if game not in GAMES:
            raise Error("bad-option", f'game "{game}": expected gomoku or xiangqi')
        self.metadata = METADATA | {"name": f"boardline_{game}_v0", "is_parallelizable": False}
        self.render_mode = check_render_mode(render_mode)
        self.start: Game = GAMES[game](**settings)
        if not self.start.legal_actions():
            raise Error("game-over", "the game is over in the position that it starts from")
        self.possible_agents = AGENTS.copy()
        self.action_spaces = {agent: self.new_action_space() for agent in AGENTS}
        self.observation_spaces = {agent: self.new_observation_space() for agent in AGENTS}

    def new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.start.action_count)

    def new_observation_space(self) -> spaces.Space[Any]:
        observation = observation_box(self.start.name, self.start.observation().shape)
        mask = spaces.Box(0, 1, (self.start.action_count,), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance, so the seed changes nothing."""
        self.game = self.start.copy()
        self.agents = AGENTS.copy()
        self.agent_selection = AGENTS[self.game.player]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> Observation:
        player = AGENTS.index(agent)
        mask = self.game.action_mask().view(np.int8)
        if player != self.game.player:
            mask.fill(0)
        return {"observation": self.game.observation(player), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An illegal action raises `boardline.Error`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("an agent that is still playing needs an action")
        self.game.apply(action)
        self.agent_selection = AGENTS[self.game.player]
        if result := self.game.result:
            self.terminations = dict.fromkeys(AGENTS, True)
            if result.winner:
                for agent, colour in zip(AGENTS, self.game.colours, strict=True):
                    self.rewards[agent] = 1.0 if colour == result.winner else -1.0
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def env(game: str, **settings: Any) -> AECEnv[str, Observation, int | None]:  # noqa: ANN401
    """`Env`, in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(Env(game, **settings))
