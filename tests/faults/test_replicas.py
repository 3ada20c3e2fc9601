"""What one replica has acknowledged holds in the very next request to another."""

import itertools

from archives import skills, zipped
from case import Case
from replica import W, batch, load_path


class Replicas(Case):
    def turns(self):
        """The same two replicas, changing places, so that each has the old state in its caches."""
        pair = [self.replica(), self.replica()]
        return enumerate(itertools.islice(itertools.cycle([pair, pair[::-1]]), 10))

    def test_revocations(self):
        for _, (writer, reader) in self.turns():
            worker = writer.delegate()
            load = ("POST", load_path(worker))
            revision = reader.ok(*load, token=worker["token"])["revision"]
            for target in ("names/debugging", f"revisions/{revision}"):
                writer.ok("PUT", f"{W}/revocations/{target}", {"reason": "wrong"})
                self.assertEqual(reader.ask(*load, token=worker["token"]).status, 410)
                hits = reader.ok("GET", f"{W}/search?q=debugging")["hits"]
                self.assertNotIn("debugging", [hit["name"] for hit in hits])
                writer.ok("DELETE", f"{W}/revocations/{target}")
                reader.ok(*load, token=worker["token"])
                hits = reader.ok("GET", f"{W}/search?q=debugging")["hits"]
                self.assertEqual(hits[0]["name"], "debugging")

    def test_packs_and_grants(self):
        for turn, (writer, reader) in self.turns():
            writer.ok("POST", f"{W}/packs/team/versions", zipped(skills("s", 10, f"Turn {turn}.")))
            self.assertIn(f"Turn {turn}.", reader.ok("GET", f"{W}/skills/s-0")["content"])
            writer.ok("PUT", f"{W}/agents/a", {"skills": [{"type": "skill", "id": f"s-{turn}"}]})
            loaded = reader.ok("POST", load_path(reader.delegate("a"), f"s-{turn}"))
            self.assertIn(f"Turn {turn}.", loaded["content"])

    def test_tokens_and_statuses(self):
        for turn, (writer, reader) in self.turns():
            request = {"name": f"t{turn}", "role": "reader", "workspace": "default"}
            made = writer.ok("POST", "/v1/tokens", request)
            reader.ok("GET", f"{W}/skills", token=made["token"])
            writer.ok("DELETE", f"/v1/tokens/{made['id']}")
            self.assertEqual(reader.ask("GET", f"{W}/skills", token=made["token"]).status, 401)

            worker = writer.delegate()
            path, load = f"/v1/delegations/{worker['id']}", ("POST", load_path(worker))
            reader.ok(*load, token=worker["token"])
            token = writer.ok("POST", f"{path}/token", {"revokeOthers": True})["token"]
            self.assertEqual(reader.ask(*load, token=worker["token"]).status, 401)
            reader.ok(*load, token=token)
            writer.ok("PUT", f"{path}/status", {"status": "cancelled"})
            self.assertEqual(reader.ask(*load, token=token).status, 401)

    def test_several_start_at_once_on_an_empty_database(self):
        replicas = [replica.listening() for replica in [self.launch() for _ in range(5)]]
        made = [r.ok("POST", f"{W}/delegations", batch(run="r"))["delegations"] for r in replicas]
        self.assertEqual(
            [(worker["label"], worker["skillCount"]) for (worker,) in made],
            [(f"D-00{number}", 5) for number in range(1, 6)],
        )
        self.assertEqual(self.counts("workspaces", "packs", "pack_versions"), [1, 1, 1])
