"""Checks the Compose file, the manifests and the dashboard. `run files` installs the tools."""

import json
import os
import re
import secrets
import subprocess
import tempfile
import time
import urllib.error
import urllib.parse
from pathlib import Path

import yaml

from meaning import stand_in
from server import BINARY, DIRECT, ROOT, Server
from tools import free_port

DOCKER = ROOT / "docker"
SECRETS = ["POSTGRES_PASSWORD", "SKILLHOLD_ADMIN_TOKEN"]
KUBERNETES_VERSIONS = ["1.30", "1.34"]
# What the server may take after SIGTERM: requests in flight, and then the pool.
STOPPING_SECONDS = 20 + 2
HELP = subprocess.check_output([BINARY, "serve", "--help"], text=True)


def check_settings(names):
    """The server would pass over a misspelt variable in silence."""
    known = re.findall(r"SKILLHOLD_\w+", HELP)
    unknown = [name for name in names if name.startswith("SKILLHOLD_") and name not in known]
    assert not unknown, unknown


def compose(variables):
    command = ["docker-compose", "--env-file", os.devnull, "--file", DOCKER / "compose.yaml"]
    return subprocess.run(
        [*command, "config", "--format", "json"],
        env={"PATH": os.environ["PATH"], **variables},
        capture_output=True,
        text=True,
    )


def check_compose():
    given = {name: secrets.token_hex(16) for name in SECRETS}
    for name in SECRETS:
        others = {key: value for key, value in given.items() if key != name}
        for variables in (others, {**others, name: ""}):
            refusal = compose(variables)
            assert refusal.returncode and name in refusal.stderr, refusal
    result = compose(given)
    assert result.returncode == 0 and not result.stderr, result.stderr
    services = json.loads(result.stdout)["services"]
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["host_ip"] for port in ports] == ["127.0.0.1"], ports
    build = services["skillhold"]["build"]
    assert Path(build["context"], build["dockerfile"]).is_file(), build
    check_settings(services["skillhold"]["environment"])
    check_settings(re.findall(r"SKILLHOLD_\w+", (DOCKER / "Dockerfile").read_text()))
    print("Compose: valid, and refused without either secret")


def check_kubernetes(scratch):
    rendered = scratch / "manifests.yaml"
    rendered.write_bytes(subprocess.check_output(["kubectl", "kustomize", DOCKER / "kubernetes"]))
    for version in KUBERNETES_VERSIONS:
        subprocess.run(["kubernetes-validate", "--strict", "-k", version, rendered], check=True)

    objects = {item["kind"]: item for item in yaml.safe_load_all(rendered.read_text())}
    assert "Secret" not in objects
    template = objects["Deployment"]["spec"]["template"]
    labels, pod = template["metadata"]["labels"], template["spec"]
    assert objects["Service"]["spec"]["selector"] == labels
    assert objects["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"] == labels
    [container] = pod["containers"]
    assert all("secretKeyRef" in variable["valueFrom"] for variable in container["env"])
    check_settings([*objects["ConfigMap"]["data"], *(item["name"] for item in container["env"])])
    assert all(f"{word} " in HELP for word in container["args"] if word.startswith("--"))
    pause = container["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pod["terminationGracePeriodSeconds"] > pause + STOPPING_SECONDS
    print("Kubernetes: valid for", " and ".join(KUBERNETES_VERSIONS))
    return [value["httpGet"]["path"] for key, value in container.items() if key.endswith("Probe")]


def dashboard_queries():
    """Each query, with the labels that its results must have."""
    dashboard = json.loads((DOCKER / "grafana-dashboard.json").read_text())
    for variable in dashboard["templating"]["list"]:
        if variable["type"] == "query":
            metric, label = re.fullmatch(
                r"label_values\((\w+), (\w+)\)", variable["query"]
            ).groups()
            yield metric, {label}
    for panel in dashboard["panels"]:
        for target in panel["targets"]:
            query = target["expr"].replace("$job", "skillhold").replace("$__rate_interval", "1m")
            # A healthy server has no 5xx to show, so its 404s stand in.
            query = query.replace('"5.."', '"4.."')
            yield query, set(re.findall(r"{{(\w+)}}", target["legendFormat"]))


def has_data(prometheus, query, labels):
    url = f"http://{prometheus}/api/v1/query?{urllib.parse.urlencode({'query': query})}"
    try:
        with DIRECT.open(url, timeout=10) as reply:
            series = json.load(reply)["data"]["result"]
    except urllib.error.URLError as error:
        assert getattr(error, "code", None) != 400, f"not PromQL: {query}"
        return False
    return series and all(labels <= set(one["metric"]) for one in series)


def check_dashboard(scratch, probes):
    """A real Prometheus scrapes a real server, and every query must find something."""
    metrics, address = (f"127.0.0.1:{free_port()}" for _ in range(2))
    job = {"job_name": "skillhold", "static_configs": [{"targets": [metrics]}]}
    config = scratch / "prometheus.yaml"
    config.write_text(yaml.dump({"global": {"scrape_interval": "1s"}, "scrape_configs": [job]}))
    command = ["prometheus", f"--config.file={config}", f"--web.listen-address={address}"]
    command += [f"--storage.tsdb.path={scratch / 'series'}", "--log.level=error"]
    flags = ["--metrics-listen", metrics, "--gc-interval", "1s"]
    queries = waiting = list(dashboard_queries())
    with (
        stand_in() as embedder,
        Server(*flags, "--embedding-url", embedder.url, "--embedding-model", "stand-in") as server,
        subprocess.Popen(command, env={"PATH": os.environ["PATH"]}) as prometheus,
    ):
        try:
            for path in probes:
                DIRECT.open(server.api.url + path).close()
            deadline = time.monotonic() + 60
            while waiting and time.monotonic() < deadline:
                server.api.fetch("/v1/workspaces/default")
                try:
                    server.api.fetch("/v1/workspaces/absent")
                except urllib.error.HTTPError as error:
                    assert error.code == 404
                time.sleep(1)
                waiting = [query for query in waiting if not has_data(address, *query)]
        finally:
            prometheus.terminate()
        offered = DIRECT.open(f"http://{metrics}/metrics").read().decode()
    shown = " ".join(query for query, _ in queries)
    unshown = [name for name in re.findall(r"# TYPE (\w+)", offered) if name not in shown]
    assert not unshown, f"no panel shows {unshown}"
    assert not waiting, f"no data, or a label is missing: {waiting}"
    print(f"Dashboard: all {len(queries)} queries return data")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check_compose()
        check_dashboard(Path(folder), check_kubernetes(Path(folder)))
