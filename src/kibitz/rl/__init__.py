"""The environment for reinforcement learning. It needs the extra `rl`, and knows no game."""
