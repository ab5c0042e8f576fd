"""Feishu's side of a calendar: its requests, and the one form in which events are compared."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from typing import NamedTuple
from urllib.parse import quote
from zoneinfo import ZoneInfo

from app.agenda import recurrence
from app.agenda.ics.events import tidy
from app.agenda.ics.series import DAY, EARLIEST, LATEST, Instance, Series, stamp
from app.agenda.ics.series import VEvent as Master
from app.agenda.models import Event, FeishuRole
from app.core import clock
from app.core.db import Json
from app.core.i18n import DEFAULT_ZONE, _
from app.core.installation import public_url
from app.feishu.client import NO_CODE, QUOTA_SPENT, FeishuError, unexpected_reply
from app.feishu.identity.grants import UserClient
from app.feishu.sync.reconcile import State, WriteResult
from app.feishu.sync.syncer import UNREADABLE, RemoteListing

ID_LENGTH = 30

CHANGED = "calendar.calendar.event.changed_v4"
PAGE_SIZE = 500
LOOK_BACK = timedelta(days=30)
CURSOR_EXPIRED, NOT_FOUND, ALREADY_DELETED = 190008, 193001, 193003

_MARK = re.compile(r"\?canmou=([\w.~]+)")


class EventTimes(NamedTuple):
    """In UTC. An all-day event has midnights, and its end is exclusive."""

    start: datetime
    end: datetime
    all_day: bool
    zone: str = ""
    """The wall clock that a series keeps to."""


def event_id_of(key: str) -> str:
    return key[:ID_LENGTH]


def of_single(event: Event | Instance | Master) -> State:
    start, end = (each.astimezone(UTC).replace(microsecond=0) for each in (event.start, event.end))
    return {
        "title": tidy(event.title),
        "location": tidy(event.location),
        "busy": event.busy,
        "when": EventTimes(start, end, event.all_day),
        "rule": "",
    }


def of_series(series: Series) -> State:
    """Its master and its rule. Exceptions are things of their own."""
    state, rule = of_single(series.master), series.rule
    if rule is None:
        return state
    parts = sorted(rule.pattern.split(";"), key=lambda part: (part[:4] != "FREQ", part))
    if rule.until:
        parts.append(f"UNTIL={stamp(rule.until.replace(tzinfo=series.zone))}")
    when = state["when"]._replace(zone=getattr(series.zone, "key", "UTC"))
    return {**state, "when": when, "rule": ";".join(parts)}


def entry_of(state: State) -> recurrence.CalendarEntry:
    """A series as the agenda stores it. A rule that cannot be read is `BadInput`."""
    when: EventTimes = state["when"]
    return recurrence.repeat(
        state["title"],
        state["location"],
        when.start,
        when.end,
        ZoneInfo(when.zone or "UTC"),
        state["rule"],
        all_day=when.all_day,
        busy=state["busy"],
    )


@dataclass(frozen=True)
class RemoteEvent:
    id: str
    state: State
    """Empty if it is cancelled."""
    role: FeishuRole = FeishuRole.ORGANISER
    mark: str | None = None
    """The key here of an event that Canmou made, which its description holds."""
    answer: str | None = None
    """The person's own RSVP, where it is known."""

    @property
    def is_invitation(self) -> bool:
        return self.role is FeishuRole.ATTENDEE


@dataclass
class EventListing(RemoteListing[RemoteEvent]):
    since: datetime = EARLIEST
    """Where a whole listing begins."""
    cursor: str | None = None


def occurrence_id(series_id: str, slot: int) -> str:
    return f"{series_id.rpartition('_')[0]}_{slot}"


def slot_of(event_id: str) -> int:
    """When an exception was first due, in seconds. It is 0 for a single event or a series."""
    _uid, mark, slot = event_id.rpartition("_")
    return int(slot) if mark and re.fullmatch("[0-9]{1,11}", slot) else 0


def primary_calendar(client: UserClient) -> str:
    match client.call("POST", "/calendar/v4/calendars/primary"):
        case {"calendars": [{"calendar": {"calendar_id": str(calendar_id)}}, *_others]}:
            return calendar_id
    raise unexpected_reply()


class Calendar:
    def __init__(self, client: UserClient, calendar_id: str, zone: ZoneInfo) -> None:
        self.id, self._client, self._zone = calendar_id, client, zone
        self._path = f"/calendar/v4/calendars/{quote(calendar_id, safe='@')}/events"

    def subscribe(self) -> None:
        self._client.call("POST", f"{self._path}/subscription")

    def changes(self, cursor: str | None) -> EventListing:
        """Every page or none: a failure raises."""
        try:
            return self._list(cursor)
        except FeishuError as error:
            if error.code != CURSOR_EXPIRED:
                raise
        return self._list(None)

    def create(self, state: State, key: str, mark: str, *, is_private: bool = True) -> WriteResult:
        page = f"{public_url()}/calendar/events/{event_id_of(mark)}"
        body = self._body(state, {name for name in state if state[name] != ""}) | {
            "description": f"{page}?canmou={mark}",
            "visibility": "private" if is_private else "default",
            "need_notification": False,
            "vchat": {"vc_type": "no_meeting"},
        }
        answer = self._client.call("POST", self._path, json=body, params={"idempotency_key": key})
        match answer:
            case {"event": {"event_id": str(event_id)}}:
                return _written(event_id, answer, state)
        raise unexpected_reply()

    def update(self, event_id: str, state: State, names: frozenset[str]) -> WriteResult:
        answer = self._client.call("PATCH", self._of(event_id), json=self._body(state, names))
        return _written(event_id, answer, state)

    def delete(self, event_id: str) -> None:
        self._client.call("DELETE", self._of(event_id))

    def invite(self, event_id: str, open_ids: list[str]) -> None:
        body = {"attendees": [{"type": "user", "user_id": each} for each in open_ids]}
        self._client.call("POST", f"{self._of(event_id)}/attendees", json=body)

    def uninvite(self, event_id: str, open_ids: Collection[str]) -> None:
        listed = self._attendees(event_id)
        if ids := [each.get("attendee_id") for each in listed if each.get("user_id") in open_ids]:
            body = {"attendee_ids": ids, "need_notification": False}
            self._client.call("POST", f"{self._of(event_id)}/attendees/batch_delete", json=body)

    def answers(self, event_id: str) -> dict[str, str]:
        """Each attendee's RSVP, by open id. The list may be hidden."""
        try:
            listed = self._attendees(event_id)
            return {str(each.get("user_id")): str(each.get("rsvp_status")) for each in listed}
        except FeishuError as error:
            if error.retry or error.code in (NO_CODE, QUOTA_SPENT):
                raise
            return {}

    def _attendees(self, event_id: str) -> Iterator[Json]:
        return self._client.pages(f"{self._of(event_id)}/attendees", {"page_size": 100})

    def _of(self, event_id: str) -> str:
        return f"{self._path}/{quote(event_id, safe='')}"

    def _list(self, cursor: str | None) -> EventListing:
        since = clock.real_now() - LOOK_BACK
        start = {"sync_token": cursor} if cursor else {"anchor_time": str(int(since.timestamp()))}
        query: dict[str, str | int] = {"page_size": PAGE_SIZE, **start}
        items: list[Json] = []
        while True:
            page = self._client.call("GET", self._path, params=query)
            items += page.get("items") or []
            if not page.get("has_more"):
                break
            if page.get("page_token") in (None, "", query.get("page_token")):
                raise FeishuError(NO_CODE, True, cause=_("Feishu’s list of events broke off."))
            query["page_token"] = page["page_token"]
        # Only the true last page has a cursor.
        following = page.get("sync_token") or None
        listing = EventListing(
            bool(following and not cursor), since=since, cursor=following or cursor
        )
        for event_id, item in {each.get("event_id"): each for each in items}.items():
            listing.note(event_id, partial(self._event, item))
        return listing

    def _event(self, item: Json) -> RemoteEvent:
        event_id, state = item["event_id"], _state_of(item)
        is_own = (item.get("organizer_calendar_id") or self.id) == self.id
        answer = item.get("self_rsvp_status")
        if state and state["busy"] and not (answer or is_own):
            is_to_come = state["rule"] or state["when"].end > clock.real_now()
            answer = self.answers(event_id).get(self._client.open_id) if is_to_come else None
        if state and answer == "decline":
            state = {**state, "busy": False}
        mark = _MARK.search(str(item.get("description")))
        role = FeishuRole.ORGANISER if is_own else FeishuRole.ATTENDEE
        return RemoteEvent(event_id, state, role, mark[1] if mark else None, answer and str(answer))

    def _body(self, state: State, names: set[str] | frozenset[str]) -> Json:
        when: EventTimes = state["when"]
        start, end = (
            {"date": moment.date().isoformat()}
            if when.all_day
            else {
                "timestamp": str(int(moment.timestamp())),
                "timezone": when.zone or self._zone.key,
            }
            for moment in (when.start, when.end)
        )
        by_field: dict[str, Json] = {
            "title": {"summary": state["title"]},
            "location": {"location": {"name": state["location"]}},
            "busy": {"free_busy_status": "busy" if state["busy"] else "free"},
            "when": {"start_time": start, "end_time": end},
            "rule": {"recurrence": state["rule"]},
        }
        return {key: value for name in sorted(names) for key, value in by_field[name].items()}


def _written(event_id: str, answer: Json, sent: State) -> WriteResult:
    try:
        return WriteResult(event_id, _state_of(answer["event"]) or sent)
    except UNREADABLE:
        return WriteResult(event_id, sent)


def _state_of(item: Json) -> State:
    if item.get("status") == "cancelled":
        return {}
    all_day = bool(item["start_time"].get("date"))
    start, end = (_moment(item[name], all_day) for name in ("start_time", "end_time"))
    title, location = item.get("summary") or "", (item.get("location") or {}).get("name") or ""
    title, location = (tidy(each.encode(errors="replace").decode()) for each in (title, location))
    end = max(end, start + DAY if all_day else start)
    busy = item.get("free_busy_status") != "free"
    state = of_single(Master(title or _("No title"), location, start, end, all_day, busy))
    if not item.get("recurrence") or slot_of(item["event_id"]):
        return state
    when = state["when"]._replace(zone=item["start_time"].get("timezone") or DEFAULT_ZONE)
    entry = entry_of({**state, "when": when, "rule": item["recurrence"]})
    return of_series(recurrence.stored(entry.series or ""))


def _moment(given: Json, all_day: bool) -> datetime:
    if all_day:
        moment = datetime.combine(date.fromisoformat(given["date"]), time.min, UTC)
    else:
        moment = datetime.fromtimestamp(int(given["timestamp"]), UTC)
    if not EARLIEST <= moment < LATEST:
        raise ValueError(moment)
    return moment
