"""Errors that people are meant to see: refusals, and the failures of outside servers."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from app.core.i18n import _


class Refusal(Exception):
    """`message` is in the reader's language; `fields` puts messages beside a form's inputs."""

    status = 400
    error = "bad_input"

    def __init__(
        self,
        message: str,
        *,
        reason: str | None = None,
        field: str | None = None,
        fields: dict[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason or self.error
        self.fields = {field: message} if field else fields or {}

    @property
    def plain(self) -> str:
        """The message without the names of fields, for where there is no form."""
        return " ".join(self.fields.values()) or self.message


def refusal_from(attempt: Callable[[], object]) -> Refusal | None:
    """Make the attempt, and return the refusal that it raises, if any."""
    try:
        attempt()
    except Refusal as refusal:
        return refusal
    return None


class BadInput(Refusal):
    def __init__(
        self,
        message: str,
        *,
        reason: str = "bad_input",
        field: str | None = None,
        fields: dict[str, str] | None = None,
    ) -> None:
        super().__init__(message, field=field, fields=fields, reason=reason)
        self.error = reason


class Unauthenticated(Refusal):
    status = 401
    error = "unauthenticated"


class Forbidden(Refusal):
    """Also the answer for an id that does not exist, so that ids cannot be probed."""

    status = 403
    error = "forbidden"

    def __init__(self, message: str | None = None, *, reason: str | None = None) -> None:
        super().__init__(message or _("This does not exist, or it is not yours."), reason=reason)


class Conflict(Refusal):
    status = 409
    error = "conflict"


class AlreadyDecided(Refusal):
    status = 409
    error = "already_decided"


class Expired(Refusal):
    status = 410
    error = "expired"


class TooLarge(Refusal):
    status = 413
    error = "too_large"


class Advises(Protocol):
    @property
    def advice(self) -> str: ...


ProblemT = TypeVar("ProblemT", bound=Advises)


class OutsideFailure(Exception, Generic[ProblemT]):
    def __init__(self, problem: ProblemT, evidence: str = "", *, after_seconds: float = 0) -> None:
        self.problem, self.after_seconds = problem, after_seconds
        self._aside = f" ({evidence})" if evidence else ""
        super().__init__(str(problem).replace("_", " ") + self._aside)

    def explain(self) -> str:
        return self.problem.advice + self._aside
