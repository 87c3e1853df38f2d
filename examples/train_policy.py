"""Trains a linear policy by self-play in `kibitz.env`, wraps it as a bot and measures it."""

import numpy as np

import kibitz

RULES = {"name": "wizard", "players": 3, "rounds": [3]}
LEARNING_RATE = 0.02


def preferences(weights, seen):
    """The legal actions, and how much the policy likes each."""
    legal = np.flatnonzero(seen["action_mask"])
    return legal, weights[legal] @ seen["observation"]


def train(episodes, seed=1):
    """REINFORCE: make each agent's choices likelier if it won, and less likely if it lost."""
    env, rng = kibitz.env(**RULES), np.random.default_rng(seed)
    env.reset(seed=seed)
    [inputs] = env.observation_space("player_0")["observation"].shape
    weights = np.zeros((len(env.moves), inputs), np.float32)
    for _episode in range(episodes):
        choices = {agent: [] for agent in env.agents}
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _info = env.last()
            if terminated or truncated:
                for legal, slope, observation in choices[agent]:
                    weights[legal] += np.outer(LEARNING_RATE * reward * slope, observation)
                env.step(None)
                continue
            legal, liking = preferences(weights, seen)
            odds = np.exp(liking - liking.max())
            chosen = np.argmax(liking + rng.gumbel(size=len(legal)))  # A draw with those odds.
            slope = -odds / odds.sum()
            slope[chosen] += 1
            choices[agent].append((legal, slope, seen["observation"]))
            env.step(legal[chosen])
        env.reset()
    return weights


class PolicyBot:
    """Plays the policy's favourite move. The environment only encodes here."""

    def __init__(self, path="policy.npy"):
        self.weights = np.load(path)
        self.env = kibitz.env(**RULES)

    def choose(self, view):
        legal, liking = preferences(self.weights, self.env.encode(view))
        return self.env.moves[legal[liking.argmax()]]


def win_rate(bot, rival, games):
    """The bot's win rate against two of the rival, and its 95% interval."""
    result = kibitz.compare(kibitz.game(**RULES), [bot, rival, rival], games=games, seed=2, jobs=1)
    return result["players"][0]["win_rate"], result["players"][0]["win_rate_ci"]


if __name__ == "__main__":
    np.save("policy.npy", train(episodes=5000))
    for rival in ("random", "smart"):
        rate, (low, high) = win_rate(PolicyBot(), rival, games=1500)
        print(f"Against two {rival} bots it wins {rate:.1%} ({low:.1%} to {high:.1%}).")
