"""A worker holds the whole corpus on demand, and finds a skill that has since left the library."""

from corpus import CORPUS
from server import Server

WORKSPACE = "/v1/workspaces/default"

with Server() as server:
    api = server.api
    server.run("push", CORPUS, "--pack", "corpus")
    api.send("PUT", f"{WORKSPACE}/agents/all", {"skills": [{"type": "library", "onDemand": True}]})
    job = server.run("delegate", "all")["delegations"][0]
    place, token = f"/v1/delegations/{job['id']}", job["token"]
    wanted = api.send("GET", f"{WORKSPACE}/search?q=systematic+debugging")
    name = wanted["hits"][0]["name"]
    body = api.send("GET", f"{WORKSPACE}/skills/{name}")["content"]

    api.send("DELETE", f"{WORKSPACE}/packs/corpus?force=true")
    assert api.send("GET", f"{WORKSPACE}/search?q=systematic+debugging")["total"] == 0
    server.kill()
    server.start()
    api = server.api

    catalog = api.send("GET", f"{place}/catalog", token=token)
    assert catalog["entries"] == [] and catalog["onDemandCount"] > 900, catalog
    found = api.send("GET", f"{place}/search?q=systematic+debugging", token=token)
    assert [hit["name"] for hit in found["hits"]] == [hit["name"] for hit in wanted["hits"]]
    loaded = api.send("POST", f"{place}/load", {"names": [name]}, token)
    assert loaded["skills"][0]["content"] == body
    print(f"found and loaded {name} among {catalog['onDemandCount']} skills on demand")
