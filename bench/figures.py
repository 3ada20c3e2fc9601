"""What a benchmark found, as a line of Markdown and as a chart."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    rounds: int
    seconds: int
    # Sizes are divided by this.
    shrink: int
    skills: Path | None = None
    # The binary of release 0.1.0.
    old: Path | None = None


@dataclass
class Figure:
    """A value for each round, and the baseline's from the same round if there is one."""

    name: str
    unit: str
    values: list[float] = field(default_factory=list)
    baselines: list[float] = field(default_factory=list)
    least: float | None = None
    most: float | None = None

    def ratios(self) -> list[float]:
        if not self.baselines:
            return self.values
        return [
            value / baseline for value, baseline in zip(self.values, self.baselines, strict=True)
        ]

    def margin(self) -> float | None:
        """How many times over the target is met."""
        ratio = statistics.median(self.ratios())
        return ratio / self.least if self.least else self.most / ratio if self.most else None

    def line(self) -> str:
        def median(values: list[float]) -> str:
            return f"{number(statistics.median(values))} {self.unit}" if values else ""

        ratios = self.ratios()
        spread = f" ({number(min(ratios))}–{number(max(ratios))})" if len(ratios) > 1 else ""
        value = median(self.values) + ("" if self.baselines else spread)
        ratio = f"**{number(statistics.median(ratios))}**{spread}" if self.baselines else ""
        target = f"≥ {self.least:g}" if self.least else f"≤ {self.most:g}" if self.most else ""
        missed = ", missed" if (self.margin() or 1) < 1 else ""
        return f"| {self.name} | {value} | {median(self.baselines)} | {ratio} | {target}{missed} |"


HEAD = "| Work | Skillhold | Baseline | Ratio (range) | Target |\n|---|---|---|---|---|"


def interleave(
    plan: Plan, pairs: list[tuple[Figure, Callable[[], float], Callable[[], float]]]
) -> list[Figure]:
    """Takes a value beside its baseline, since the machine's speed drifts. They alternate."""
    for number in range(plan.rounds):
        for figure, value, baseline in pairs:
            turns = [(figure.baselines, baseline), (figure.values, value)]
            for results, measure in reversed(turns) if number % 2 else turns:
                results.append(measure())
    return [figure for figure, _, _ in pairs]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def chart(figures: list[Figure]) -> str:
    """A bar for each target, which reaches the line if the target is just met."""
    margins = [(figure.name, margin) for figure in figures if (margin := figure.margin())]
    left, unit, height = 470, 130, 24 * len(margins) + 44
    parts = [
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{left + unit}" y="18" text-anchor="middle">target</text>',
    ]
    for row, (name, margin) in enumerate(margins):
        top, width = 30 + 24 * row, round(unit * min(margin, 3))
        colour = "#3b6fd4" if margin >= 1 else "#d4763b"
        parts.append(
            f'<text x="{left - 10}" y="{top + 13}" text-anchor="end">{escape(name)}</text>'
            f'<rect x="{left}" y="{top}" width="{width}" height="17" rx="2" fill="{colour}"/>'
            f'<text x="{left + max(width, unit) + 6}" y="{top + 13}">{margin:.2f}×</text>'
        )
    parts.append(f'<path d="M{left + unit} 24V{height - 12}" stroke="#222" stroke-dasharray="3"/>')
    frame = f'viewBox="0 0 {left + 3 * unit + 60} {height}" font-family="sans-serif" font-size="13"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>\n' + "\n".join(parts) + "\n</svg>\n"
