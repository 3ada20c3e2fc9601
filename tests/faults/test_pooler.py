"""Behind PgBouncer, Skillhold works in session mode, and refuses to start in the others."""

import contextlib
import shutil
import socket
import subprocess

from archives import skills, zipped
from case import Case
from cluster import OWNER, free_port
from replica import W, load_path

from waiting import GUARD, until

PGBOUNCER = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"


class Pooler(Case):
    @contextlib.contextmanager
    def pooler(self, *settings):
        """Gives the database's URL through it."""
        port, folder = free_port(), self.cluster.folder
        (folder / "users").write_text('"skillhold" ""\n')
        lines = [
            f"[databases]\n* = host=127.0.0.1 port={self.cluster.port}",
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =",
            "auth_type = trust\nauth_file = users",
        ]
        (folder / "pgbouncer.ini").write_text("\n".join([*lines, *settings, ""]))

        def is_listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        process = subprocess.Popen([PGBOUNCER, "-q", "pgbouncer.ini"], cwd=folder, user=OWNER)
        try:
            until(is_listening, "PgBouncer starts")
            yield self.cluster.url(self.database, port)
        finally:
            process.kill()
            process.wait(GUARD)

    def test_session_mode_works(self):
        with self.pooler("pool_mode = session") as url:
            server = self.replica(url=url)
            server.ok("POST", f"{W}/packs/team/versions", zipped(skills("s")))
            for _ in range(20):
                server.ok("POST", load_path(server.delegate()))
            server.ok("PUT", f"{W}/revocations/names/s-0", {"reason": "wrong"})
            self.assert_intact(server)

    def test_other_modes_are_refused_with_the_way_out(self):
        for settings in (
            ["pool_mode = transaction"],
            ["pool_mode = transaction", "default_pool_size = 1"],
            ["pool_mode = transaction", "server_round_robin = 1", "min_pool_size = 3"],
            ["pool_mode = statement"],
        ):
            with self.subTest(settings), self.pooler(*settings) as url:
                for _ in range(3):
                    self.assert_does_not_start(url, "PgBouncer.*pool_mode = session")
