"""What the adapters for Gymnasium and PettingZoo share."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box

METADATA: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 8}
SNAKE_OBSTACLE = 4


def observation_box(game: str, shape: tuple[int, ...]) -> Box:
    return Box(0, SNAKE_OBSTACLE if game.lower() == "snake" else 1, shape, np.uint8)


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f'render_mode {mode!r}: expected "ansi" or None')
    return mode
