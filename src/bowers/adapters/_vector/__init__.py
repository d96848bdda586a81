"""The parts of `VectorEnv`: its games, and the two ways to step one."""
