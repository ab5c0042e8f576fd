"""Reading a calendar from an address. No message names the address, which may be a secret."""

import re
from dataclasses import dataclass
from http import HTTPStatus

from app.accounts.actor import Actor
from app.agenda.ics import reading as ics
from app.core import outbound
from app.core.errors import BadInput, TooLarge
from app.core.i18n import _
from app.core.outbound import CallFailed, Fault

SECONDS = 20
REDIRECTS = 5
MAX_VALIDATOR = 500


@dataclass(frozen=True)
class Fetched:
    reading: ics.Reading
    etag: str | None
    last_modified: str | None


def address(typed: str) -> str:
    """The address to dial. `webcal` is taken as HTTPS, so that no secret goes out in the clear."""
    url = re.sub("(?i)^webcals?://", "https://", typed)
    try:
        outbound.origin(url)
    except CallFailed as failure:
        raise _refusal(failure.fault) from None
    if not url.isprintable() or "\\" in url:
        raise _refusal(Fault.BAD_URL)
    return url


def masked(url: str) -> str:
    there = outbound.origin(url)
    return f"{there.scheme}://{there.host}/****"


def fetch(
    actor: Actor, url: str, etag: str | None = None, last_modified: str | None = None
) -> Fetched | None:
    """None if it has not changed since those validators. Raises `BadInput`."""
    conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    headers = {name: value for name, value in conditions.items() if value}
    try:
        with outbound.call(
            "GET",
            url,
            trusted=actor.is_operator,
            seconds=SECONDS,
            max_bytes=ics.MAX_BYTES,
            headers={"Accept": "text/calendar, */*", "User-Agent": "Canmou", **headers},
            redirects=REDIRECTS,
        ) as reply:
            if reply.status == HTTPStatus.NOT_MODIFIED and headers:
                return None
            if reply.status != HTTPStatus.OK:
                raise BadInput(_refused_with(reply.status), reason="source_refused")
            data = reply.read()
        reading = ics.read(data, actor.zone)
    except CallFailed as failure:
        raise _refusal(failure.fault) from None
    except TooLarge as refusal:
        raise BadInput(refusal.message, reason=Fault.TOO_LARGE) from None
    return Fetched(reading, _validator(reply, "ETag"), _validator(reply, "Last-Modified"))


def _validator(reply: outbound.Reply, name: str) -> str | None:
    """One that cannot be sent back would fail every later request."""
    value = reply.headers.get(name, "").strip()
    usable = value.isascii() and value.isprintable() and 0 < len(value) <= MAX_VALIDATOR
    return value if usable else None


def _refused_with(status: int) -> str:
    if status in (401, 403, 404, 410):
        return _(
            "The server answered %(status)d: the address may be wrong, private or revoked.",
            status=status,
        )
    return _("The server answered %(status)d instead of a calendar.", status=status)


def _refusal(fault: Fault) -> BadInput:
    messages = {
        Fault.BAD_URL: _(
            "Paste the calendar's whole address, starting with https:// or webcal://."
        ),
        Fault.NOT_ALLOWED: _(
            "This address is on a private network. The operator can allow it in "
            "CANMOU_ALLOWED_OUTBOUND."
        ),
        Fault.UNREACHABLE: _("The calendar's server cannot be reached."),
        Fault.BAD_TLS: _("The calendar's server has no valid HTTPS certificate."),
        Fault.TIMED_OUT: _("The calendar's server took too long to answer."),
        Fault.TOO_LARGE: _("The calendar is larger than 10 MB."),
    }
    return BadInput(messages[fault], reason=fault)
