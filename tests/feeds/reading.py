"""A published calendar, as two readers see it."""

from datetime import date, datetime, time
from io import BytesIO

import icalendar
import recurring_ical_events

from app.agenda import occurrences


def shown(person, window):
    found = occurrences.between(person.actor, window)
    return sorted((o.start, o.end, o.title, o.location, o.all_day, o.busy) for o in found)


def upload(person, data):
    answer = person.api.post("/schedule/import", data={"file": (BytesIO(data), "a.ics")})
    assert answer.status_code == 200, answer.json
    return answer.json["data"]


def by_library(data, window, zone):
    def moment(value):
        value = datetime.combine(value, time.min, zone) if type(value) is date else value
        return value.astimezone(window.start.tzinfo)

    query = recurring_ical_events.of(icalendar.Calendar.from_ical(data))
    return sorted(
        (
            moment(each.start),
            moment(each.end),
            str(each["SUMMARY"]),
            str(each.get("LOCATION", "")),
            type(each.start) is date,
            each.get("TRANSP") != "TRANSPARENT",
        )
        for each in query.between(window.start.astimezone(zone), window.end.astimezone(zone))
    )
