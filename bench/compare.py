"""Compares the release build with another binary on the hot paths, and fails if it is slower.

The two take turns in each round. A figure is slower if its median lies outside the other binary's
range, on the wrong side.
"""

import argparse
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

import tools
from figures import Figure, Plan, interleave, number
from scene import ROOMY, Scene, searches, upload
from server import Server
from serving import CLIENTS
from skills import Author


def works(server: Server, seconds: int) -> dict[tuple[str, str], Callable[[], float]]:
    """Each measure, under its name and its unit."""
    author = Author()
    scene = Scene(server, author)
    upload(server, "more", author.archive(server.folder / "more.tar", "more", 9000))
    manifests, catalogs = scene.requests("GET", "manifest"), scene.requests("GET", "catalog")
    queries = searches(server, author)
    return {
        ("Manifest", "/s"): lambda: scene.send(manifests, CLIENTS, seconds).rate,
        ("Catalog", "/s"): lambda: scene.send(catalogs, CLIENTS, seconds).rate,
        ("Search", "/s"): lambda: scene.send(queries, CLIENTS, seconds).rate,
        ("Recorded load", "/s"): lambda: scene.loads(CLIENTS, seconds).rate,
        ("Dispatch into new runs", "/s"): lambda: scene.dispatches(CLIENTS, seconds).rate,
        ("Dispatch into one run", "/s"): lambda: scene.dispatches(CLIENTS, seconds, run="one").rate,
        ("Load on one connection", "µs"): lambda: 1000 * scene.loads(1, seconds).median_ms,
        ("Dispatch on one connection", "µs"): lambda: 1000 * scene.dispatches(1, seconds).median_ms,
    }


def is_slower(figure: Figure) -> bool:
    median = statistics.median(figure.values)
    return median < min(figure.baselines) if figure.unit == "/s" else median > max(figure.baselines)


def spread(values: list[float]) -> str:
    return f"{number(statistics.median(values))} ({number(min(values))}–{number(max(values))})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the binary to compare with")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=3, help="the length of each load")
    options = parser.parse_args()

    tools.install()
    plan = Plan(options.rounds, options.seconds, 1, None)
    with Server(*ROOMY) as ours, Server(*ROOMY, binary=options.other.resolve()) as theirs:
        new, old = works(ours, plan.seconds), works(theirs, plan.seconds)
        for warm_up in [*new.values(), *old.values()]:
            warm_up()
        found = interleave(plan, [(Figure(work[0], work[1]), new[work], old[work]) for work in new])
    print("| Work | Unit | This build | The other | |\n|---|---|---|---|---|")
    for figure in found:
        cells = [figure.name, figure.unit, spread(figure.values), spread(figure.baselines)]
        print("|", " | ".join(cells), "| slower |" if is_slower(figure) else "| |")
    sys.exit(any(map(is_slower, found)))


if __name__ == "__main__":
    main()
