"""With `sslmode=verify-full`, Skillhold talks only to the PostgreSQL that the certificate names."""

import subprocess

from case import Case
from cluster import hand_over
from replica import load_path
from waiting import GUARD

from server import BINARY


def certify(folder, name, *flags):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    files = ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.crt"]
    command = ["openssl", "req", "-x509", *key, *files, *flags]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


class Tls(Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        data = cls.cluster.data
        certify(data, "ours")
        certify(data, "other")
        signed = ["-CA", "ours.crt", "-CAkey", "ours.key", "-addext", "basicConstraints=CA:FALSE"]
        certify(data, "server", *signed, "-addext", "subjectAltName=DNS:localhost")
        hand_over(data / "server.key")

    def serve_with(self, ssl):
        self.cluster.stop()
        self.cluster.start(f"ssl={ssl}")

    def url(self, authority, host="localhost"):
        query = f"sslmode=verify-full&sslrootcert={self.cluster.data}/{authority}.crt"
        return self.cluster.url(self.database, query=query, host=host)

    def assert_refused(self, url, reason):
        command = [BINARY, "serve", "--listen", "127.0.0.1:0"]
        ended = subprocess.run(
            command, env={"DATABASE_URL": url}, capture_output=True, text=True, timeout=GUARD
        )
        self.assertEqual(ended.returncode, 1)
        self.assertRegex(ended.stderr, reason)
        self.assertEqual(self.counts("pg_tables WHERE schemaname = 'public'"), [0])

    def test_every_connection_is_encrypted(self):
        self.serve_with("on")
        server = self.replica(url=self.url("ours"))
        server.ok("POST", load_path(server.delegate()))
        ours = "pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'skillhold'"
        encrypted, plain = self.counts(f"{ours} AND ssl", f"{ours} AND NOT ssl")
        self.assertGreaterEqual(encrypted, 3)
        self.assertEqual(plain, 0)

    def test_another_authority_is_refused(self):
        self.serve_with("on")
        self.assert_refused(self.url("other"), "certificate")

    def test_another_host_name_is_refused(self):
        self.serve_with("on")
        self.assert_refused(self.url("ours", "127.0.0.1"), "certificate")

    def test_a_server_without_tls_is_refused(self):
        self.serve_with("off")
        self.assert_refused(self.url("ours"), "TLS")
