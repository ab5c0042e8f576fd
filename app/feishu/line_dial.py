"""Opening the long connection: ask Feishu for an address, then dial it."""

import logging
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, Field
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from app.core import outbound
from app.core.i18n import _
from app.core.outbound import CallFailed, Fault
from app.feishu.client import NO_CODE, Client, FeishuError, reveal
from app.feishu.models import Bot

SECONDS = 10
MAX_FRAME_BYTES = 8 * 1024 * 1024
PASSING = frozenset({NO_CODE, 1, 1000040343})
BAD_CREDENTIALS = frozenset({1000040344, 1000040345})
TOO_MANY_CONNECTIONS = 1000040350

# At the debug level the library would log the address, which is a credential.
_quiet = logging.getLogger(f"{__name__}.socket")
_quiet.setLevel(logging.WARNING)


class LineDown(Exception):
    """Its text is for an admin. A `fatal` cause is one that dialling again will not cure."""

    def __init__(self, why: str, *, fatal: bool = False) -> None:
        super().__init__(why)
        self.fatal = fatal


class Pace(BaseModel):
    ping_seconds: float = Field(120, alias="PingInterval", gt=0)


class _Endpoint(BaseModel):
    url: str = Field(alias="URL")
    pace: Pace | None = Field(None, alias="ClientConfig")


@dataclass(frozen=True)
class Link:
    socket: ClientConnection
    service: int
    pace: Pace


def dial(bot: Bot) -> Link:
    """Raises `LineDown`."""
    try:
        endpoint = _discover(bot)
        service = int(parse_qs(urlsplit(endpoint.url).query).get("service_id", [""])[0])
        return Link(_connect(bot, endpoint.url), service, endpoint.pace or Pace.model_validate({}))
    except FeishuError as error:
        raise _refused_discovery(error) from None
    except InvalidStatus as refusal:
        raise _refused_handshake(refusal) from None
    except CallFailed as failure:
        if failure.fault in (Fault.NOT_ALLOWED, Fault.BAD_URL):
            why = _("The long connection's address is not one that this server may call.")
            raise LineDown(why, fatal=True) from None
        raise LineDown(_("Feishu could not be reached.")) from None
    except (OSError, WebSocketException):
        raise LineDown(_("Feishu could not be reached.")) from None
    except ValueError:
        raise LineDown(_("Feishu did not give an address for the long connection.")) from None


def _discover(bot: Bot) -> _Endpoint:
    credentials = {"AppID": bot.app_id, "AppSecret": reveal(bot.encrypted_secret)}
    reply = Client(bot).exchange("POST", "/callback/ws/endpoint", credentials, {"locale": "zh"})
    return _Endpoint.model_validate(reply.get("data"))


def _connect(bot: Bot, url: str) -> ClientConnection:
    home, there = outbound.origin(bot.base_url), outbound.origin(url.replace("ws", "http", 1))
    if not url.startswith("ws") or (home.scheme, there.scheme) == ("https", "http"):
        raise CallFailed(Fault.BAD_URL)
    # The operator vouched for one host, not for wherever that host points.
    sock = outbound.connect(there, trusted=bot.trusted and there.host == home.host)
    # The connect time-out would otherwise end every read that waits as long.
    sock.settimeout(None)
    return connect(
        url,
        sock=sock,
        open_timeout=SECONDS,
        close_timeout=1,
        ping_interval=None,
        max_size=MAX_FRAME_BYTES,
        logger=_quiet,
    )


def _refused_discovery(error: FeishuError) -> LineDown:
    why = str(error)
    if error.code in BAD_CREDENTIALS:
        why = _("Feishu refused the App ID or App Secret (code %(code)s).", code=error.code)
    elif error.code == TOO_MANY_CONNECTIONS:
        why = _("The app has too many long connections (code %(code)s).", code=error.code)
    return LineDown(why, fatal=not (error.retry or error.code in PASSING))


def _refused_handshake(refusal: InvalidStatus) -> LineDown:
    headers = {name.lower(): value for name, value in refusal.response.headers.raw_items()}
    if headers.get("handshake-autherrcode") == str(TOO_MANY_CONNECTIONS):
        return _refused_discovery(FeishuError(TOO_MANY_CONNECTIONS))
    status = headers.get("handshake-status", str(refusal.response.status_code))
    cause = f"{status} {headers.get('handshake-msg', '')}".strip()[:200]
    why = _("Feishu refused the long connection: %(cause)s", cause=cause)
    return LineDown(why, fatal=status == "403")
