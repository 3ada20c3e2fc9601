"""Makes the archives that the tests upload."""

import gzip
import io
import os
import tarfile
import zipfile

MIB = 1 << 20


def skill(name, body="Do it.", frontmatter=""):
    return f"---\nname: {name}\ndescription: About {name}.\n{frontmatter}---\n{body}\n".encode()


def skills(prefix, count=1, body="Do it."):
    return {f"{prefix}-{n}/SKILL.md": skill(f"{prefix}-{n}", body) for n in range(count)}


def noise(prefix, mebibytes):
    """Skills of 1 MiB each that do not compress."""
    files = {f"{prefix}-{n}/noise.bin": os.urandom(MIB) for n in range(mebibytes)}
    return zipped(skills(prefix, mebibytes) | files, zipfile.ZIP_STORED)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return output.getvalue()


def tar_header(path, size):
    entry = tarfile.TarInfo(path)
    entry.size = size
    return entry.tobuf()


def tar_gz_of_zeros(files, mebibytes):
    """Files that all differ, and are zeros but for their first block. Gzip members may repeat."""
    zeros = gzip.compress(bytes(MIB)) * mebibytes
    heads = (tar_header(f"f{n}", 512 + mebibytes * MIB) + b"%512d" % n for n in range(files))
    return b"".join(gzip.compress(head) + zeros for head in heads) + gzip.compress(bytes(1024))


def zstd_of_lines(mebibytes, window_log=21):
    """One zstd frame of blank lines, 128 KiB each, made of run-length blocks."""

    def run(byte, length, is_last=False):
        return (length << 3 | 2 | is_last).to_bytes(3, "little") + byte

    line = run(b" ", (128 << 10) - 1) + run(b"\n", 1)
    head = b"\x28\xb5\x2f\xfd\x00" + bytes([(window_log - 10) << 3])
    return head + line * (8 * mebibytes) + run(b"\n", 1, True)
