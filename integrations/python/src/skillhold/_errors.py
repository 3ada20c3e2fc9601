"""What can go wrong. A mistake that needs no server to be seen is a plain `ValueError`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ._replies import Cause as Cause


class SkillholdError(Exception):
    """Match on `code`, and show `detail`. `status` is None if there was no reply."""

    def __init__(
        self,
        code: str,
        detail: str,
        status: int | None = None,
        causes: Sequence[Cause] = (),
        request_id: str | None = None,
    ) -> None:
        # With these as its `args`, the error can be pickled to another process.
        super().__init__(code, detail)
        self.code, self.detail, self.status = code, detail, status
        self.causes, self.request_id = tuple(causes), request_id

    def __str__(self) -> str:
        first = f"{self.code}: {self.detail}"
        causes = [f"{one.code}: {one.message}" for one in self.causes]
        return "\n  ".join([first, *(cause for cause in causes if cause != first)])


class Refused(SkillholdError):
    """Skillhold understood the request, and said no. The same request would fail again."""


class Unavailable(SkillholdError):
    """No usable reply came, and the retries are spent."""


class DelegationEnded(SkillholdError):
    """The delegation was cancelled, lost its lease or has ended, or its token has. Stop work."""

    @classmethod
    def from_refusal(cls, delegation: str, refusal: Refused) -> "DelegationEnded":
        detail = f"The delegation {delegation} cannot go on. {refusal.detail}"
        return cls(refusal.code, detail, refusal.status, refusal.causes, refusal.request_id)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Surrounds an adapter's imports."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{error}. Install Skillhold with its extra: skillhold[{extra}]"
        raise ModuleNotFoundError(message, name=error.name) from None
