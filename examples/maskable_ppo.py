"""Trains sb3-contrib's MaskablePPO on Wizard for five minutes, and wraps it as a bot."""

from time import monotonic

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

SECONDS = 300


def table():
    return gymnasium.make("kibitz.gym:Wizard-v0", rivals="poor", rewards="round")


class PPOBot:
    def __init__(self, path="wizard_ppo.zip"):
        torch.set_num_threads(1)
        self.model, self.env = MaskablePPO.load(path), table().unwrapped

    def choose(self, view):
        seen = self.env.encode(view)
        action, _ = self.model.predict(seen, action_masks=seen["action_mask"], deterministic=True)
        return self.env.moves[action]


if __name__ == "__main__":
    torch.set_num_threads(1)
    model = MaskablePPO(
        "MultiInputPolicy",
        DummyVecEnv([table] * 64),
        n_steps=64,
        batch_size=512,
        n_epochs=2,
        learning_rate=1e-3,
        gamma=0.9,
        seed=1,
    )
    deadline = monotonic() + SECONDS
    model.learn(10**9, callback=lambda *_: monotonic() < deadline)
    model.save("wizard_ppo.zip")
    print(f"It has learned from {model.num_timesteps:,} moves.")
