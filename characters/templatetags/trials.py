"""Ways of drawing what trial runs found."""

from typing import Any

from django import template

from rules.trials import lineup, trial

register = template.Library()
register.filter("percent", trial.percent)


@register.simple_tag
def trial_assumptions() -> tuple[str, ...]:
    return lineup.ASSUMPTIONS


@register.filter
def along(share: float) -> str:
    """A length in a drawing."""
    return f"{min(max(share, 0), 1):.1%}"


@register.simple_tag
def error_bar(findings: trial.Findings) -> dict[str, float]:
    return {"low": findings.party_wins - findings.margin, "high": findings.party_wins + findings.margin}


@register.filter
def columns(lengths: tuple[int, ...]) -> list[dict[str, Any]]:
    """One for each number of rounds. At most ten or so are numbered."""
    every = next(step for step in (1, 2, 5) if len(lengths) <= 12 * step)
    width = 1 / max(len(lengths), 6)
    return [
        {
            "rounds": rounds,
            "left": (rounds - 0.9) * width,
            "middle": (rounds - 0.5) * width,
            "width": 0.8 * width,
            "height": runs / max(lengths),
            "is_numbered": rounds % every == 0,
        }
        for rounds, runs in enumerate(lengths, 1)
        if any(lengths)
    ]
