"""Play random games in the PettingZoo environment. It needs the extra `pettingzoo`."""

import argparse

import bowers
from bowers.adapters import pettingzoo


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="five-card", choices=bowers.ruleset_names())
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print the table at every move")
    args = parser.parse_args()

    rules = bowers.find_ruleset(args.variant)()
    env = pettingzoo.env(rules, render_mode="human" if args.show else None)
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(2 * args.seed + number)
    for game in range(args.games):
        env.reset(seed=None if game else args.seed)  # One seed fixes all the later games.
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            if reward > 0:
                print(f"game {game + 1}: {agent} won, with scores of {env.view(agent).scores}")
            if terminated or truncated:
                env.step(None)
            else:
                env.step(env.action_space(agent).sample(observation["action_mask"]))


if __name__ == "__main__":
    main()
