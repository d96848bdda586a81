"""Trains, measures and describes the strategy of ``bowers.bots.EquilibriumBot``."""
