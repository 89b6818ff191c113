"""Figures beside their limits. A benchmark fails only if one is missed."""

import sys


def marked(figure: str, *, is_met: bool) -> str:
    return figure if is_met else f"{figure} MISSED"


def print_limits(rows: dict[str, tuple[float, float]]) -> None:
    """Each measure with its figure and the most that it may be. This ends the benchmark."""
    print("\n| Measure | Result | Limit |\n|---|---|---|")
    for measure, (figure, most) in rows.items():
        print(f"| {measure} | {figure:.3g} | {marked(f'{most:.3g}', is_met=figure <= most)} |")
    sys.exit(any(figure > most for figure, most in rows.values()))
