"""Every faulty engine. Importing a module registers its faults."""

from tests.faulty import melds, other_games, pairs, scores, search, turns  # noqa: F401
from tests.faulty.harness import FAULTS

__all__ = ["FAULTS"]
