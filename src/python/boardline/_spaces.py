"""What the adapters for Gymnasium and PettingZoo share."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 8}
SNAKE_OBSTACLE = 4


def observation_box(game: str, shape: tuple[int, ...]) -> Space[NDArray[np.uint8]]:
    return Box(0, SNAKE_OBSTACLE if game.lower() == "snake" else 1, shape, np.uint8)


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f'render_mode {mode!r}: expected "ansi", "human" or None')
    return mode


def render(picture: object, mode: str | None) -> str | None:
    """The picture as text, for "ansi". For "human" it is printed."""
    if mode == "human":
        print(picture)
    return str(picture) if mode == "ansi" else None
