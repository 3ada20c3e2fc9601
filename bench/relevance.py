"""Scores search and recommendations on a pool of skills and a file of labelled queries.

Each line of the file is {"set": …, "query": …, "relevant": [names]}. The set `keyword` goes to
search, and every other to recommendations.
"""

import argparse
import json
import math
import statistics
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from server import Api, Server

SWITCHES = ["-body", "-opening", "-names", "-pairs", "pairs", "-labels", "links"]


def ndcg(names: list[str], relevant: list[str]) -> float:
    gain = sum(1 / math.log2(rank + 2) for rank, name in enumerate(names[:10]) if name in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(10, len(set(relevant)))))


def recommend(api: Api, place: str, task: str, **options: object) -> Any:
    return api.send("POST", f"{place}/recommendations", {"task": task, "limit": 10, **options})


def score(api: Api, place: str, queries: list[Any], signals: str, diversity: float) -> list[float]:
    """The mean nDCG@10 of each set, in order of first appearance, and then the mean of those."""
    gains = defaultdict(list)
    for query in queries:
        if query["set"] == "keyword":
            options = urlencode({"q": query["query"], "limit": 10, "signals": signals})
            found = api.send("GET", f"{place}/search?{options}")["hits"]
        else:
            reply = recommend(api, place, query["query"], signals=signals, diversity=diversity)
            found = reply["candidates"]
        gains[query["set"]].append(ndcg([skill["name"] for skill in found], query["relevant"]))
    means = [100 * statistics.mean(values) for values in gains.values()]
    return [*means, statistics.mean(means)]


def tiers(api: Api, place: str, queries: list[Any]) -> dict[str, list[bool]]:
    """For each tier, whether the first candidate was right each time that it was given."""
    verdicts: dict[str, list[bool]] = {"HIGH": [], "MEDIUM": [], "NONE": []}
    for query in queries:
        reply = recommend(api, place, query["query"])
        first = [skill["name"] for skill in reply["candidates"][:1]]
        verdicts[reply["tier"]].append(any(name in query["relevant"] for name in first))
    return verdicts


def report(api: Api, place: str, queries: list[Any], options: argparse.Namespace) -> bool:
    variants = [("default", "", 0.0)]
    if options.each_signal:
        variants += [(f"signals={switch}", switch, 0.0) for switch in SWITCHES]
        variants += [("diversity 0.3", "", 0.3)]
    sets = [*dict.fromkeys(query["set"] for query in queries), "mean"]
    print(f"{'nDCG@10':18}" + "".join(f"{name:>10}" for name in sets))
    rows = [score(api, place, queries, signals, diversity) for _, signals, diversity in variants]
    for (label, _, _), row in zip(variants, rows, strict=True):
        print(f"{label:18}" + "".join(f"{value:10.2f}" for value in row))

    tasks = [query for query in queries if query["set"] != "keyword"]
    verdicts = tiers(api, place, tasks)
    for tier, right in verdicts.items():
        if right:
            given = f"given for {len(right)} of {len(tasks)}"
            print(f"{tier:7} {given}, first candidate right {statistics.mean(right):.1%}")
    precision = 100 * statistics.mean(verdicts["HIGH"] or [False])
    return bool(rows[0][-1] >= options.least and precision >= options.least_high)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pool", type=Path, help="an archive of skills")
    parser.add_argument("queries", type=Path)
    parser.add_argument(
        "--url", help="a running service; the default is to start the release build"
    )
    parser.add_argument("--token", help="with --url, a curator's token")
    parser.add_argument(
        "--workspace", default="default", help="an empty one, to hold the pool meanwhile"
    )
    parser.add_argument("--each-signal", action="store_true", help="also switch each signal")
    parser.add_argument("--least", type=float, default=0, help="fail below this mean")
    parser.add_argument("--least-high", type=float, default=0, help="or this precision of HIGH")
    options = parser.parse_args()
    queries = [json.loads(line) for line in options.queries.read_text().split("\n") if line]

    with ExitStack() as stack:
        api = Api(options.url, options.token) if options.url else stack.enter_context(Server()).api
        place = f"/v1/workspaces/{options.workspace}"
        api.fetch(f"{place}/packs/pool/versions", method="POST", body=options.pool.read_bytes())
        stack.callback(api.send, "DELETE", f"{place}/packs/pool?force=true")
        if not report(api, place, queries, options):
            sys.exit("That is below the least that was asked for.")


if __name__ == "__main__":
    main()
