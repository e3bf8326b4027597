"""Why a recipe gave up or may, what it found instead, and what to try."""

import math
from collections.abc import Iterable

from pipeline.errors import option
from pipeline.generation.findings import Findings
from pipeline.generation.recipe import ANY
from pipeline.generation.request import BankRequest
from pipeline.generation.supply import Supply
from pipeline.text.series import series


def explain_shortfall(request: BankRequest, supply: Supply) -> str:
    return (
        f"Found {supply.dealt:,} of {supply.share:,} {_kind(request, supply)} puzzles in "
        f"{supply.findings.attempts:,} attempts. {_cause(request, supply.findings)} "
        f"To try longer, set {option('patience', math.ceil(10 * request.patience))}."
    )


def warn_of_running_out(request: BankRequest, supply: Supply) -> str:
    fewest = max(int(float(f"{supply.fewest_there_are:.2g}")), supply.dealt)
    return (
        f"The {_kind(request, supply)} puzzles are running out: "
        f"{supply.findings.share_of_repeats:.0%} of the latest were repeats, so there may be as "
        f"few as {fewest:,} for the {supply.share:,} wanted. Each takes longer than the last, and "
        f"the run may fall short. {_ways_to_more(request)}"
    )


def _kind(request: BankRequest, supply: Supply) -> str:
    return " ".join(filter(None, [supply.recipe.band, request.variant.name]))


def _ways_to_more(request: BankRequest) -> str:
    ways = [f"a smaller {option('count')}", "a larger grid"]
    ways += [option("symmetry", "none")] * (request.recipe.symmetry != "none")
    ways += [option("distinct", "exact")] * (request.distinct != "exact")
    return f"Try {' or '.join(ways)}."


def _cause(request: BankRequest, findings: Findings) -> str:
    if not findings.grids:
        way = "Leave out a rule" if request.variant.words else "Change the units"
        return f"No grid that obeys the rules was found, and there may be none. {way}."
    # Lots that all came back before a row was dealt show their repeats only in the dealing.
    if findings.repeats or findings.repeats_per_row:
        earlier = "earlier or excluded" if findings.excluded else "earlier"
        return f"The last ones only repeated {earlier} puzzles. {_ways_to_more(request)}"
    if findings.misses:
        return f"{_found_instead(findings)} {_way_to_the_target(request)}"
    if request.recipe.cage_size != ANY:
        return (
            f"No such cages gave a puzzle. Widen {option('cage_size')}, or add {option('clues')}."
        )
    if request.recipe.minimal:
        return f"None could be proved minimal within the budget. Leave out {option('minimal')}."
    if request.recipe.pattern:
        return "No puzzle of that shape was unique. Draw more cells, in more rows and columns."
    return _way_to_the_target(request)


def _way_to_the_target(request: BankRequest) -> str:
    """Another seed would not help: so many attempts have failed that the next would too."""
    recipe = request.recipe
    if wanted := recipe.techniques:
        return (
            f"Few such puzzles need {series(wanted)}, and perhaps none: easier steps come first. "
            "Ask for another technique, or for a larger grid."
        )
    without_symmetry = f", or set {option('symmetry', 'none')}" * (recipe.symmetry != "none")
    return f"Widen the target{without_symmetry}."


def _found_instead(findings: Findings) -> str:
    clues = _span(clues for clues, _, _ in findings.misses)
    exact = [rating for _, rating, is_exact in findings.misses if is_exact]
    bounds = [rating for _, rating, is_exact in findings.misses if not is_exact]
    ratings = [_span(exact)] if exact else []
    ratings += [f"{min(bounds)} or more"] if bounds else []
    return f"The nearest misses had {clues} clues and ratings of {', or '.join(ratings)}."


def _span(values: Iterable[float]) -> str:
    ordered = sorted(set(values))
    return f"{ordered[0]} to {ordered[-1]}" if len(ordered) > 1 else str(ordered[0])
