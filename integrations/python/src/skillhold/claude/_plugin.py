"""Checks a delegation's plugin.zip against its manifest, and writes it to a folder."""

import json
import zlib
from collections import defaultdict
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from .._errors import Unavailable
from .._replies import Catalog, Manifest

NAME = "skillhold"


class Member(NamedTuple):
    path: str
    content: bytes
    executable: bool


def unpack(archive: bytes, manifest: Manifest, catalog: Catalog, folder: Path) -> None:
    """Writes nothing but skills with their frozen revisions, since a plugin can also hold hooks."""
    skills = read(archive)
    frozen = {skill.name: skill.revision for skill in manifest.skills}
    for name in skills.keys() | {entry.name for entry in catalog.entries}:
        if revision_of(skills[name]) != frozen.get(name):
            raise damaged(f"its skill {name!r} is not the one that was frozen")

    top = folder.resolve()
    write(top, Member(".claude-plugin/plugin.json", json.dumps({"name": NAME}).encode(), False))
    for name, members in skills.items():
        for member in members:
            write(top, member._replace(path=f"skills/{name}/{member.path}"))


def read(archive: bytes) -> defaultdict[str, list[Member]]:
    skills: defaultdict[str, list[Member]] = defaultdict(list)
    try:
        with ZipFile(BytesIO(archive)) as files:
            for file in files.infolist():
                if file.filename.startswith("skills/"):
                    name, _, path = file.filename.removeprefix("skills/").partition("/")
                    executable = bool(file.external_attr >> 16 & 0o100)
                    skills[name].append(Member(path, files.read(file), executable))
    except (BadZipFile, zlib.error) as error:
        raise damaged("it is not a whole zip file") from error
    return skills


def revision_of(members: list[Member]) -> str:
    # Code points sort as their UTF-8 bytes do.
    lines = [
        f"{sha256(content).hexdigest()} {'x' if executable else '-'} {path}\n"
        for path, content, executable in sorted(members)
    ]
    return sha256("".join(["skillhold-revision-v1\n", *lines]).encode()).hexdigest()


def write(top: Path, member: Member) -> None:
    file = top / member.path
    if ".." in file.parts or not file.is_relative_to(top):
        raise damaged(f"the path {member.path!r} leaves its folder")
    file.parent.mkdir(parents=True, exist_ok=True)
    # Two paths may be one file where case is ignored. That must fail, and not overwrite.
    with file.open("xb") as output:
        output.write(member.content)
    file.chmod(0o755 if member.executable else 0o644)


def damaged(how: str) -> Unavailable:
    detail = f"The plugin cannot be used: {how}. Try again, and check any proxy in between."
    return Unavailable("content_corrupt", detail)
