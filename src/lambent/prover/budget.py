"""A budget counts the steps of a search, so that it ends at the same point on every machine.

>>> Budget(2).spend(3)
Traceback (most recent call last):
lambent.prover.budget.BudgetError: the budget of 2 steps ran out
"""

from lambent.logic.errors import LimitError

DEFAULT_BUDGET = 1_000_000
BOUNDED = "the postulates can make a structure grow without end, and the search bounds that"


class BudgetError(LimitError):
    """The search was cut short, so what it has not found may still exist."""


class Budget:
    def __init__(self, steps: int = DEFAULT_BUDGET) -> None:
        self.steps, self.spent = steps, 0

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self.steps:
            raise BudgetError(f"the budget of {self.steps:,} steps ran out")
