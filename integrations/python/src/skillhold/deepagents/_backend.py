"""Shows a worker's skills as read-only folders. Only reading a file fetches its content."""

from base64 import b64encode
from weakref import WeakKeyDictionary

from deepagents.backends import BackendProtocol, CompositeBackend, StateBackend
from deepagents.backends.protocol import (
    EditResult,
    FileData,
    FileDownloadResponse,
    FileInfo,
    FileUploadResponse,
    GlobResult,
    GrepResult,
    LsResult,
    ReadResult,
    WriteResult,
)
from deepagents.backends.utils import compile_grep_include_glob, slice_read_response

from .._tools import MISTAKES
from .._transport import block
from .._worker import AsyncWorker
from ._subagents import acting

MOUNT = "/skillhold/"
READ_ONLY = "Skills are frozen, and cannot be changed."


def mount(root: AsyncWorker, backend: BackendProtocol | None) -> CompositeBackend:
    # deepagents does not see a sandbox through two composites, so the routes are merged.
    if not isinstance(backend, CompositeBackend):
        backend = CompositeBackend(backend or StateBackend(), {})
    routes = {**backend.routes, MOUNT: SkillsBackend(root)}
    return CompositeBackend(backend.default, routes, artifacts_root=backend.artifacts_root)


class SkillsBackend(BackendProtocol):
    """Paths here lack the mount. deepagents runs these methods in threads when it awaits."""

    def __init__(self, root: AsyncWorker) -> None:
        self.root = root
        self.opened: WeakKeyDictionary[AsyncWorker, dict[str, bytes]] = WeakKeyDictionary()

    def fetch(self, path: str) -> bytes:
        name, _, rest = path.removeprefix("/").partition("/")
        return block(acting(self.root).read(name, rest))

    def below(self, path: str) -> list[FileInfo]:
        """The files under a folder. From the top, only the catalog's `SKILL.md`s are seen."""
        worker, name = acting(self.root), path.strip("/").partition("/")[0]
        if not name:
            return [{"path": f"/{one.name}/SKILL.md"} for one in block(worker.catalog()).entries]
        files = {f"/{name}/{file.path}": file.size for file in block(worker.files(name))}
        return [{"path": one, "size": files[one]} for one in files if one.startswith(folder(path))]

    def read(self, file_path: str, offset: int = 0, limit: int = 2000) -> ReadResult:
        # The model gets no line, so this must not count as a use.
        if limit <= 0:
            nothing = FileData(content="", encoding="utf-8")
            return ReadResult(file_data=nothing, no_lines_requested=True)
        opened = self.opened.setdefault(acting(self.root), {})
        try:
            # Reading on in a long file is part of the same use.
            if offset <= 0 or file_path not in opened:
                opened[file_path] = self.fetch(file_path)
        except MISTAKES as error:
            opened.pop(file_path, None)
            return ReadResult(error=str(error))
        content = opened[file_path]
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            encoded = b64encode(content).decode()
            return ReadResult(file_data={"content": encoded, "encoding": "base64"})
        return slice_read_response({"content": text, "encoding": "utf-8"}, offset, limit)

    def download_files(self, paths: list[str]) -> list[FileDownloadResponse]:
        return [self.download(path) for path in paths]

    def download(self, path: str) -> FileDownloadResponse:
        try:
            return FileDownloadResponse(path, self.fetch(path))
        except MISTAKES as error:
            return FileDownloadResponse(path, error=str(error))

    def ls(self, path: str) -> LsResult:
        try:
            files = self.below(path)
        except MISTAKES as error:
            return LsResult(error=str(error))
        entries: dict[str, FileInfo] = {}
        for file in files:
            first, slash, _ = file["path"].removeprefix(folder(path)).partition("/")
            entries[first] = {"path": f"{folder(path)}{first}/", "is_dir": True} if slash else file
        return LsResult(entries=list(entries.values()))

    def glob(self, pattern: str, path: str | None = None) -> GlobResult:
        top = folder(path or "/")
        try:
            fits, files = compile_grep_include_glob(pattern), self.below(top)
        except MISTAKES as error:
            return GlobResult(error=str(error))
        return GlobResult(matches=[one for one in files if fits(one["path"].removeprefix(top))])

    def grep(
        self,
        pattern: str,
        path: str | None = None,
        glob: str | None = None,
        *,
        max_count: int | None = None,
    ) -> GrepResult:
        # It would load every skill. An error at the top would fail a search of all other files.
        if path in (None, "/"):
            return GrepResult(matches=[])
        return GrepResult(error="Skills cannot be grepped. Use skill_search or read_file.")

    def write(self, file_path: str, content: str) -> WriteResult:
        return WriteResult(error=READ_ONLY)

    def edit(
        self, file_path: str, old_string: str, new_string: str, replace_all: bool = False
    ) -> EditResult:
        return EditResult(error=READ_ONLY)

    def upload_files(self, files: list[tuple[str, bytes]]) -> list[FileUploadResponse]:
        return [FileUploadResponse(path, error="permission_denied") for path, _ in files]


def folder(path: str) -> str:
    return path.rstrip("/") + "/"
