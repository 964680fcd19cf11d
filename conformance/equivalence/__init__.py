"""Why a mutant plays exactly as its variant does, where that can be argued from the two sets of rules.

Each argument holds for any variant. A mutant that none of them covers is never called equivalent.
"""

from __future__ import annotations

from conformance.equivalence import conditions, every_value, matches, melds, play
from conformance.mutants import Mutant
from rummy_dsl.variant import Variant

_ARGUMENTS = (*play.ARGUMENTS, *melds.ARGUMENTS, *conditions.ARGUMENTS, *matches.ARGUMENTS, every_value.argument)


def reason(variant: Variant, mutant: Mutant, changed: Variant) -> str | None:
    """Why no game can tell the variant from the one that the mutant makes of it, if that is known."""
    return next(filter(None, (argument(variant, mutant, changed) for argument in _ARGUMENTS)), None)
