"""The bidding of a ruleset as a graph, on which batches and rollouts make no positions."""
