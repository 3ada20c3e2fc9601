"""With `sslmode=verify-full`, Skillhold talks only to the PostgreSQL that the certificate names."""

import subprocess

from case import Case
from cluster import hand_over
from replica import load_path


def openssl(folder, *words):
    ended = subprocess.run(["openssl", *words], cwd=folder, check=True, capture_output=True)
    return ended.stdout + ended.stderr


def certify(folder, name, *flags):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    files = ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.crt"]
    openssl(folder, "req", "-x509", *key, *files, *flags)


def certify_as_version_1(folder, name, *flags):
    # An empty configuration adds no extensions. From OpenSSL 3.2 on, it takes a flag as well.
    version = ["-x509v1"] if b"-x509v1" in openssl(folder, "req", "-help") else []
    certify(folder, name, "-config", "/dev/null", *version, *flags)
    assert b"Version: 1 " in openssl(folder, "x509", "-in", f"{name}.crt", "-noout", "-text")


class Tls(Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        data = cls.cluster.data
        certify(data, "ours")
        certify(data, "other")
        signed = ["-CA", "ours.crt", "-CAkey", "ours.key"]
        no_authority = ["-addext", "basicConstraints=CA:FALSE"]
        certify(data, "server", *signed, *no_authority, "-addext", "subjectAltName=DNS:localhost")
        certify_as_version_1(data, "old", *signed)
        for name in ("server", "ours", "old"):
            hand_over(data / f"{name}.key")

    def serve_with(self, ssl, name="server"):
        self.cluster.stop()
        self.cluster.start(f"ssl={ssl}", f"ssl_cert_file={name}.crt", f"ssl_key_file={name}.key")

    def url(self, authority, host="localhost"):
        query = f"sslmode=verify-full&sslrootcert={self.cluster.data}/{authority}.crt"
        return self.cluster.url(self.database, query=query, host=host)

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
        self.assert_does_not_start(self.url("other"), "certificate is from an authority that")

    def test_another_host_name_is_refused(self):
        self.serve_with("on")
        self.assert_does_not_start(self.url("ours", "127.0.0.1"), "certificate is for another host")

    def test_a_server_without_tls_is_refused(self):
        self.serve_with("off")
        self.assert_does_not_start(self.url("ours"), "TLS")

    def test_a_certificate_of_version_1_is_named_as_the_cause(self):
        self.serve_with("on", "old")
        unchecked = [
            self.cluster.url(self.database, query=query) for query in ("sslmode=require", "")
        ]
        for url in [self.url("ours"), *unchecked]:
            self.assert_does_not_start(url, "X.509 version 1.*subjectAltName")

    def test_an_authoritys_own_certificate_is_named_as_the_cause(self):
        self.serve_with("on", "ours")
        self.assert_does_not_start(self.url("ours"), "authority's own certificate.*CA:FALSE")
