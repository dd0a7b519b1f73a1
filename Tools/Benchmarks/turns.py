"""The order in which things that are compared get timed."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Subject = TypeVar("Subject")


def orders(subjects: Sequence[Subject], rounds: int) -> Iterator[Sequence[Subject]]:
    """One for each round. Every round reverses it, so that a busy spell or a change of clock speed hits all."""
    return (subjects[::-1] if done % 2 else subjects for done in range(rounds))
