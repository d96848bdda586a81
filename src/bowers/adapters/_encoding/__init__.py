"""The parts of `Encoding`: action ids and observations."""
