"""People's Feishu calendars, as part of `FakeLark`: the API, and what a person does there."""

import itertools
from datetime import UTC, date, datetime, timedelta
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

from tests.fake_feishu import refusal

EVENTS = "/calendar/v4/calendars/{calendar}/events"
SCOPE = "calendar:calendar"


def time_info(moment):
    if isinstance(moment, datetime):
        return {"timestamp": str(int(moment.timestamp())), "timezone": "Asia/Shanghai"}
    return {"date": moment.isoformat()}


def moment_of(info):
    if info.get("date"):
        return datetime.combine(date.fromisoformat(info["date"]), datetime.min.time(), UTC)
    return datetime.fromtimestamp(int(info["timestamp"]), ZoneInfo(info["timezone"]))


def _ok(**data):
    return {"code": 0, "msg": "success", "data": data}


class FakeCalendar:
    def __init__(self, lark, open_id):
        self.lark, self.open_id = lark, open_id
        self.id = f"feishu.cn_{open_id}@group.calendar.feishu.cn"
        self.events, self.changed_at, self.answers, self.keys = {}, {}, {}, {}
        self.guests = {}
        """For each event of theirs that has any, the open ids of its attendees."""
        self.subscribed = False
        self.cues = []
        """The events that Feishu has yet to deliver."""
        self.oldest_cursor = 0
        self._ticks = itertools.count(1)
        self.tick = 0

    def add(self, summary, start, end, **fields):
        times = {"start_time": time_info(start), "end_time": time_info(end)}
        return self.create({"summary": summary, **times, **fields})["event_id"]

    def invite(self, summary, start, end, **fields):
        return self.add(summary, start, end, organizer_calendar_id="feishu.cn_other", **fields)

    def move(self, event_id, start, end):
        self.edit(event_id, start_time=time_info(start), end_time=time_info(end))

    def answer(self, event_id, rsvp_status):
        self.answers[event_id] = rsvp_status
        (self.organiser_of(event_id) or self).edit(event_id)

    def organiser_of(self, event_id):
        return next((c for c in self.lark.calendars.values() if event_id in c.guests), None)

    def create(self, fields):
        usual = {"status": "confirmed", "free_busy_status": "busy", "is_exception": False}
        own = {"event_id": f"{self.open_id}-{len(self.events)}_0", "organizer_calendar_id": self.id}
        return self._store(usual | own | fields)

    def edit(self, event_id, **fields):
        return self._store(self.find(event_id) | fields)

    def cancel(self, event_id):
        """A series leaves its exceptions."""
        self._store({"event_id": event_id, "status": "cancelled"})

    def forget(self, event_id):
        """It is gone, and no listing says so."""
        del self.events[event_id]

    def find(self, event_id):
        """A stored event, or an occurrence that nobody has touched."""
        if event_id in self.events:
            return self.events[event_id]
        uid, _, slot = event_id.rpartition("_")
        moment = datetime.fromtimestamp(int(slot), UTC)
        held = self._occurrences(self.events.get(f"{uid}_0", {}), moment + timedelta(seconds=1))
        return next((each for each in held if each["event_id"] == event_id), None)

    def shown(self, until):
        """What the person sees: single events, exceptions, and the other occurrences."""
        found = []
        for event in self.events.values():
            if event.get("recurrence"):
                held = self._occurrences(event, until)
                found += [each for each in held if each["event_id"] not in self.events]
            elif event["status"] != "cancelled" and moment_of(event["start_time"]) < until:
                found.append(event)
        return sorted(found, key=lambda each: moment_of(each["start_time"]))

    def named(self, summary):
        [found] = [each for each in self.events.values() if each.get("summary") == summary]
        return found

    def _occurrences(self, series, until):
        if not series.get("recurrence"):
            return
        first, uid = moment_of(series["start_time"]), series["event_id"].removesuffix("_0")
        length = moment_of(series["end_time"]) - first
        ruled = itertools.takewhile(
            lambda s: s < until, rrulestr(series["recurrence"], dtstart=first)
        )
        for start in sorted({first, *ruled} if first < until else ()):
            times = start, start + length
            if "date" in series["start_time"]:
                times = [each.date() for each in times]
            yield series | {
                "event_id": f"{uid}_{int(start.timestamp())}",
                "recurring_event_id": series["event_id"],
                "recurrence": "",
                "is_exception": True,
                "start_time": time_info(times[0]),
                "end_time": time_info(times[1]),
            }

    def _store(self, event):
        for guest in set(self.guests.get(event["event_id"], ())) - {self.open_id}:
            self.lark.calendars[guest]._store(event)
        self.events[event["event_id"]] = event
        self.tick = self.changed_at[event["event_id"]] = next(self._ticks)
        if self.subscribed:
            news = {"calendar_id": self.id, "user_id_list": [{"open_id": self.open_id}]}
            self.cues.append(self.lark.event("calendar.calendar.event.changed_v4", news))
        return event


class FakeCalendars(dict):
    """By open id."""

    def __init__(self, lark):
        self.lark = lark
        self.page_length = 1000
        """Feishu may give a shorter page than was asked for."""
        self.remembers_keys = True
        self.reword = lambda fields: fields
        """What Feishu makes of what it is sent."""
        for method, path, handler, scope in [
            ("POST", "/calendar/v4/calendars/primary", self._primary, ":read"),
            ("GET", EVENTS, self.listing, ".event:read"),
            ("POST", EVENTS, self._create, ".event:create"),
            ("PATCH", EVENTS + "/{id}", self._patch, ".event:update"),
            ("DELETE", EVENTS + "/{id}", self._delete, ".event:delete"),
            ("GET", EVENTS + "/{id}/attendees", self._attendees, ".event:read"),
            ("POST", EVENTS + "/{id}/attendees", self._invite, ".event:update"),
            ("POST", EVENTS + "/{id}/attendees/batch_delete", self._uninvite, ".event:update"),
            ("POST", "/calendar/v4/freebusy/batch", self._free_busy, ".free_busy:read"),
            ("POST", EVENTS + "/subscription", self._subscribe, ".event:read"),
        ]:
            lark.route(method, path, self._own(handler), scope=SCOPE + scope)

    def __missing__(self, open_id):
        return self.setdefault(open_id, FakeCalendar(self.lark, open_id))

    def _own(self, handler):
        def answer(call):
            calendar = self[call.user]
            if unquote(call.parts.get("calendar", calendar.id)) != calendar.id:
                return refusal(191002, "no calendar access_role", 403)
            if "id" in call.parts:
                event = calendar.find(call.parts["id"])
                if event is None:
                    return refusal(193001, "event not found", 404)
                if event["status"] == "cancelled":
                    return refusal(193003, "event is deleted", 403)
                if call.method != "GET" and event["organizer_calendar_id"] != calendar.id:
                    return refusal(193002, "no permission to operate event", 403)
            return handler(calendar, call)

        return answer

    def _primary(self, calendar, _call):
        return _ok(calendars=[{"calendar": {"calendar_id": calendar.id, "role": "owner"}}])

    def _subscribe(self, calendar, _call):
        calendar.subscribed = True
        return _ok()

    def listing(self, calendar, call):
        query, size = call.query, int(call.query.get("page_size", 500))
        if not 50 <= size <= 1000 or not query.keys() & {"anchor_time", "sync_token"}:
            return refusal(190002, "invalid parameters", 400)
        after = int(query.get("page_token") or query.get("sync_token") or 0)
        if int(query.get("sync_token", calendar.oldest_cursor)) < calendar.oldest_cursor:
            return refusal(190008, "page_token or sync_token expired", 400)
        anchor = int(query.get("anchor_time", 0))

        def is_listed(event):
            ends = event.get("end_time") and moment_of(event["end_time"]).timestamp()
            is_old = ends and ends < anchor and not event.get("recurrence")
            return calendar.changed_at[event["event_id"]] > after and not is_old

        rest = filter(is_listed, calendar.events.values())
        rest = sorted(rest, key=lambda event: calendar.changed_at[event["event_id"]])
        items = rest[: min(size, self.page_length)]
        if len(items) == len(rest):
            return _ok(items=items, has_more=False, sync_token=str(calendar.tick))
        return _ok(
            items=items, has_more=True, page_token=str(calendar.changed_at[items[-1]["event_id"]])
        )

    def _create(self, calendar, call):
        key = call.query.get("idempotency_key", "")
        if not 32 <= len(key) <= 128 or not _is_valid(call.json) or "start_time" not in call.json:
            return refusal(190002, "invalid parameters", 400)
        if not (self.remembers_keys and key in calendar.keys):
            calendar.keys[key] = calendar.create(self.reword(call.json))
        return _ok(event=calendar.keys[key])

    def _patch(self, calendar, call):
        fields = dict(call.json)
        if not _is_valid(fields):
            return refusal(190002, "invalid parameters", 400)
        if not {"start_time", "end_time"} <= fields.keys():
            fields = {name: value for name, value in fields.items() if not name.endswith("_time")}
        for guest in calendar.guests.get(call.parts["id"], ()) if "end_time" in fields else ():
            self[guest].answers.pop(call.parts["id"], None)
        return _ok(event=calendar.edit(call.parts["id"], **self.reword(fields)))

    def _delete(self, calendar, call):
        calendar.cancel(call.parts["id"])
        return _ok()

    def _attendees(self, calendar, call):
        if int(call.query.get("page_size", 20)) > 100:
            return refusal(190002, "invalid parameters", 400)
        event_id = call.parts["id"]
        organiser = calendar.organiser_of(event_id)
        answers = {} if organiser else {"ou_other": "decline"}
        for guest in organiser.guests[event_id] if organiser else [calendar.open_id]:
            answers[guest] = self[guest].answers.get(event_id, "needs_action")
        items = [
            {"type": "user", "user_id": guest, "attendee_id": f"at_{guest}", "rsvp_status": answer}
            for guest, answer in answers.items()
        ]
        return _ok(items=items, has_more=False)

    def _invite(self, calendar, call):
        new, event_id = [each["user_id"] for each in call.json["attendees"]], call.parts["id"]
        if not 1 <= len(new) <= 1000:
            return refusal(190002, "invalid parameters", 400)
        calendar.guests[event_id] = [*dict.fromkeys([*calendar.guests.get(event_id, ()), *new])]
        calendar.edit(event_id)
        return _ok()

    def _uninvite(self, calendar, call):
        event_id = call.parts["id"]
        for guest in (each.removeprefix("at_") for each in call.json["attendee_ids"]):
            calendar.guests[event_id].remove(guest)
            self[guest].answers.pop(event_id, None)
            if guest != calendar.open_id:
                self[guest].cancel(event_id)
        calendar.edit(event_id)
        return _ok()

    def _free_busy(self, _calendar, call):
        start, end = (datetime.fromisoformat(call.json[name]) for name in ("time_min", "time_max"))
        if not 1 <= len(call.json["user_ids"]) <= 10:
            return refusal(198001, "too many users", 400)
        if not timedelta(0) < end - start <= timedelta(weeks=2):
            return refusal(198003, "invalid time range", 400)

        def items(calendar):
            return [
                {name: moment_of(each[name]).isoformat() for name in ("start_time", "end_time")}
                | {"rsvp_status": calendar.answers.get(each["event_id"], "accept")}
                for each in calendar.shown(end)
                if each["free_busy_status"] == "busy" and moment_of(each["end_time"]) > start
            ]

        asked = call.json["user_ids"]
        return _ok(freebusy_lists=[{"user_id": u, "freebusy_items": items(self[u])} for u in asked])


def _is_valid(fields):
    rule = fields.get("recurrence", "")
    times = [fields[name] for name in ("start_time", "end_time") if name in fields]
    are_strings = all(isinstance(value, str) for each in times for value in each.values())
    is_bare = not ("COUNT" in rule and "UNTIL" in rule) and ":" not in rule and "X-" not in rule
    return are_strings and is_bare and len(fields.get("summary", "")) <= 1000
