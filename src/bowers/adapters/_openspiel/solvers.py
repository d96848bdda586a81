"""Making the policies of OpenSpiel's C++ solvers safe to keep.

Such a policy reads its solver's memory, but does not keep the solver alive. Once the solver is
collected, the policy gives nonsense or crashes the process. A policy can be neither copied nor
traced back to its solver, so the tie must be made when the solver hands it out.
"""

import functools
import weakref
from collections.abc import Callable
from typing import Any, Final

import pyspiel  # type: ignore[import-not-found]

_SOLVERS: Final = (
    pyspiel.CFRSolver,
    pyspiel.CFRPlusSolver,
    pyspiel.CFRBRSolver,
    pyspiel.ExternalSamplingMCCFRSolver,
    pyspiel.OutcomeSamplingMCCFRSolver,
)


def tie_policies_to_solvers() -> None:
    """From now on, let each of those solvers live for as long as any policy of its own."""
    for solver in _SOLVERS:
        for name in ("average_policy", "current_policy"):
            if hasattr(solver, name):
                setattr(solver, name, _tied(getattr(solver, name)))


def _tied(method: Callable[[Any], Any]) -> Callable[[Any], Any]:
    @functools.wraps(method)
    def policy_of(solver: Any) -> Any:
        policy = method(solver)
        weakref.finalize(policy, id, solver)  # A finaliser holds its arguments until it runs.
        return policy

    return policy_of
