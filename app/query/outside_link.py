"""How to reach an outside server, and why that can fail."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from cryptography.fernet import InvalidToken

from app.core.i18n import _
from app.core.secrets import decrypt
from app.query.outside_models import OutsideServer

_SHORTEST_HINTED_TOKEN = 16


class Problem(StrEnum):
    """The first six are the outbound guard's faults, by the same values."""

    BAD_URL = auto()
    NOT_ALLOWED = auto()
    UNREACHABLE = auto()
    BAD_TLS = auto()
    TIMED_OUT = auto()
    TOO_LARGE = auto()
    TOKEN_REFUSED = auto()
    TOKEN_UNREADABLE = auto()
    STRANGE_REPLY = auto()
    TOO_MANY_TOOLS = auto()

    @property
    def advice(self) -> str:
        return {
            Problem.BAD_URL: _("Enter an http or https address with no user name or password."),
            Problem.NOT_ALLOWED: _(
                "This address is private. Ask the operator to list it in CANMOU_ALLOWED_OUTBOUND."
            ),
            Problem.UNREACHABLE: _(
                "The server could not be reached. Check the address, and that it is running."
            ),
            Problem.BAD_TLS: _(
                "No secure connection could be made. Check the address and its certificate."
            ),
            Problem.TIMED_OUT: _("The server did not list its tools in time."),
            Problem.TOO_LARGE: _("The server's answer is too large."),
            Problem.TOKEN_REFUSED: _("The server refused access. Check the token and its header."),
            Problem.TOKEN_UNREADABLE: _(
                "The saved token cannot be read, because this installation's secret key has "
                "changed. Enter it again."
            ),
            Problem.STRANGE_REPLY: _(
                "The address did not answer as a streamable HTTP MCP server does. "
                "It often ends in /mcp."
            ),
            Problem.TOO_MANY_TOOLS: _("The server lists more tools than can be kept."),
        }[self]


class NoReply(Exception):
    """A server's own words can quote people and tokens, so none are kept."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.value)
        self.problem = problem


@dataclass(frozen=True)
class Link:
    url: str = field(repr=False)
    header: str | None
    encrypted_token: str | None = field(repr=False)
    trusted: bool

    @classmethod
    def to(cls, server: OutsideServer) -> "Link":
        return cls(server.url, server.header, server.encrypted_token, server.trusted)

    def credentials(self) -> dict[str, str]:
        if not (token := self._token()):
            return {}
        return {self.header: token} if self.header else {"Authorization": f"Bearer {token}"}

    @property
    def masked_token(self) -> str | None:
        try:
            token = self._token()
        except NoReply:
            return "****"
        return token and "****" + (token[-4:] if len(token) >= _SHORTEST_HINTED_TOKEN else "")

    def _token(self) -> str | None:
        try:
            return self.encrypted_token and decrypt(self.encrypted_token)
        except InvalidToken:
            raise NoReply(Problem.TOKEN_UNREADABLE) from None
