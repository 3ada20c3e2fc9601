"""Scores search and recommendations on a pool of skills and a file of labelled queries.

Each line of the file is {"set": …, "query": …, "relevant": [names]}. The set `keyword` goes to
search, and every other to recommendations. Flags that are not listed here go to `skillhold serve`.
"""

import argparse
import json
import math
import statistics
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from server import Api, Server

SWITCHES = ["-body", "-opening", "-names", "-pairs", "pairs", "-labels", "-prefixes", "links"]
LONGEST_EMBEDDING = 900


def ndcg(names: list[str], relevant: list[str]) -> float:
    gain = sum(1 / math.log2(rank + 2) for rank, name in enumerate(names[:10]) if name in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(10, len(set(relevant)))))


def recommend(api: Api, place: str, task: str, **options: object) -> Any:
    return whole(
        api.send("POST", f"{place}/recommendations", {"task": task, "limit": 10, **options})
    )


def whole(reply: Any) -> Any:
    if reply.get("meaning") == "unavailable":
        sys.exit(f"There is no result: {reply['diagnostics'][0]['message']}")
    return reply


def wait_for_vectors(api: Api, place: str) -> None:
    deadline = time.monotonic() + LONGEST_EMBEDDING
    while "diagnostics" in (reply := api.send("GET", f"{place}/search?q=skill")):
        if time.monotonic() > deadline or reply["diagnostics"][0]["code"] != "embedding_pending":
            whole(reply)
        time.sleep(1)


def read_queries(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_text().split("\n") if line]


def score(api: Api, place: str, queries: list[Any], signals: str, diversity: float) -> list[float]:
    """The mean nDCG@10 of each set, in order of first appearance, and then the mean of those."""
    gains = defaultdict(list)
    for query in queries:
        if query["set"] == "keyword":
            options = urlencode({"q": query["query"], "limit": 10, "signals": signals})
            found = whole(api.send("GET", f"{place}/search?{options}"))["hits"]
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


def report_relevance(api: Api, place: str, queries: list[Any], each_signal: bool) -> list[float]:
    """Prints a table, and returns its first row."""
    variants = [("default", "", 0.0)]
    if each_signal:
        variants += [(f"signals={switch}", switch, 0.0) for switch in SWITCHES]
        variants += [("diversity 0.3", "", 0.3)]
    sets = [*dict.fromkeys(query["set"] for query in queries), "mean"]
    print(f"\n{'nDCG@10':18}" + "".join(f"{name:>15}" for name in sets))
    rows = [score(api, place, queries, signals, diversity) for _, signals, diversity in variants]
    for (label, _, _), row in zip(variants, rows, strict=True):
        print(f"{label:18}" + "".join(f"{value:15.2f}" for value in row))
    return rows[0]


def report_tiers(api: Api, place: str, queries: list[Any]) -> dict[str, list[bool]]:
    tasks = [query for query in queries if query["set"] != "keyword"]
    verdicts = tiers(api, place, tasks)
    for tier, right in verdicts.items():
        if right:
            given = f"given for {len(right)} of {len(tasks)}"
            print(f"{tier:7} {given}, first candidate right {statistics.mean(right):.1%}")
    return verdicts


def report(api: Api, place: str, options: argparse.Namespace) -> bool:
    queries = read_queries(options.queries)
    passed = report_relevance(api, place, queries, options.each_signal)[-1] >= options.least
    high = report_tiers(api, place, queries)["HIGH"]
    passed &= 100 * statistics.mean(high or [False]) >= options.least_high
    if options.everyday:
        queries = read_queries(options.everyday)
        passed &= min(report_relevance(api, place, queries, False)) >= options.least_everyday
        report_tiers(api, place, queries)
    if options.no_fit:
        print("\nTasks that no skill fits")
        refused = report_tiers(api, place, read_queries(options.no_fit))["NONE"]
        passed &= len(refused) >= options.least_none
    return bool(passed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("pool", type=Path, help="an archive of skills")
    parser.add_argument("queries", type=Path)
    parser.add_argument(
        "--url", help="a running service; the default is to start the release build"
    )
    parser.add_argument("--token", help="with --url, a curator's token")
    parser.add_argument(
        "--workspace", default="default", help="an empty one, to hold the pool meanwhile"
    )
    parser.add_argument("--everyday", type=Path, help="more queries, which are scored apart")
    parser.add_argument("--no-fit", type=Path, help="tasks that should get NONE")
    parser.add_argument("--each-signal", action="store_true", help="also switch each signal")
    parser.add_argument("--least", type=float, default=0, help="fail below this mean")
    parser.add_argument("--least-high", type=float, default=0, help="or this precision of HIGH")
    parser.add_argument("--least-everyday", type=float, default=0, help="or this on such a set")
    parser.add_argument("--least-none", type=int, default=0, help="or so many NONE in --no-fit")
    options, flags = parser.parse_known_args()

    with ExitStack() as stack:
        if options.url:
            api = Api(options.url, options.token)
        else:
            api = stack.enter_context(Server(*flags)).api
        place = f"/v1/workspaces/{options.workspace}"
        api.fetch(f"{place}/packs/pool/versions", method="POST", body=options.pool.read_bytes())
        stack.callback(api.send, "DELETE", f"{place}/packs/pool?force=true")
        wait_for_vectors(api, place)
        if not report(api, place, options):
            sys.exit("That is below the least that was asked for.")


if __name__ == "__main__":
    main()
