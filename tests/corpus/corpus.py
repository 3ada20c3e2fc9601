"""The public test data, which lives in ../shared and is never committed."""

import tarfile

from server import ROOT

SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "data" / "corpus.tar.gz"


def corpus_files():
    with tarfile.open(CORPUS) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}
