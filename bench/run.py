"""Measures the release build against its baselines, on loopback, and prints each ratio."""

import argparse
import subprocess
from pathlib import Path

import figures
import growth
import history
import importing
import meaning
import peer
import serving
import sharing
import tools
import trials
from server import BINARY, BUILT, ROOT
from skills import Author

PARTS = [
    serving.reads,
    serving.records,
    serving.stalls,
    sharing.neighbours,
    sharing.teams,
    importing.imports,
    importing.edits,
    growth.libraries,
    meaning.vectors,
    history.history,
    history.upgrade,
    trials.experiments,
    peer.mlflow,
]


def main() -> None:
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; the default is all")
    parser.add_argument(
        "--skills",
        type=Path,
        help="a folder or an archive to import; the default is made-up skills",
    )
    parser.add_argument("--old", type=Path, help="the binary of release 0.1.0, to upgrade from")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=3, help="the length of each load")
    parser.add_argument(
        "--quick", action="store_true", help="one short round at a hundredth of the sizes"
    )
    parser.add_argument("--chart", type=Path, help="write an SVG here")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")

    tools.install()
    if BINARY == BUILT:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    plan = figures.Plan(options.rounds, options.seconds, 1, options.skills, options.old)
    if options.quick:
        plan = figures.Plan(1, 1, 100, options.skills, options.old)
    found, author = [], Author()
    print(figures.HEAD)
    for name in options.parts or parts:
        for figure in parts[name](plan, author):
            print(figure.line(), flush=True)
            found.append(figure)
    if options.chart:
        options.chart.write_text(figures.chart(found))


if __name__ == "__main__":
    main()
