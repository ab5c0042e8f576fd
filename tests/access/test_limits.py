"""Past each limit comes a refusal that names it, in a process with 100 MB to spare."""

import json
import os
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.serving import ROOT

MB = 1024 * 1024
CHAT, EVENTS = "/api/v1/agent/chat", "/api/v1/schedule/events"
CALENDAR, LOG = "/api/v1/schedule/import", "/api/v1/conversations/import"
CHUNKED = {
    "headers": {"Transfer-Encoding": "chunked"},
    "environ_overrides": {"wsgi.input_terminated": True},
}


def calendar(frequency, count):
    events = (
        f"BEGIN:VEVENT\nUID:{frequency}{number}\nSUMMARY:Tick\nDTSTART:20260101T000000Z\n"
        f"DURATION:PT1M\nRRULE:FREQ={frequency}\nEND:VEVENT\n"
        for number in range(count)
    )
    return f"BEGIN:VCALENDAR\n{''.join(events)}END:VCALENDAR\n".encode()


@pytest.mark.slow
def test_each_limit_refuses_under_a_memory_cap(env, owner, tmp_path):
    def post(path, **options):
        return {"method": "POST", "path": path, **options}

    def upload(path, name, data):
        (tmp_path / name).write_bytes(data)
        return post(path, file=str(tmp_path / name))

    def window(last):
        return {"path": EVENTS, "query_string": {"from": "2026-01-01T00:00Z", "to": last}}

    with (
        ZipFile(tmp_path / "packed.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        sheet.writelines([b" " * MB] * 120)

    nested = '{"message": [' + "[]," * (2 * MB) + "0]}"
    limits = {
        "message": ("20,000", post(CHAT, json={"message": "a" * 20_001})),
        "JSON": ("1 MB", post(CHAT, data=nested)),
        "JSON of unstated length": ("1 MB", post(CHAT, data=nested, **CHUNKED)),
        "calendar": ("10 MB", upload(CALENDAR, "big.ics", b"BEGIN:VCALENDAR\n" * MB)),
        "timetable": ("10 MB", upload(CALENDAR, "big.csv", b"a," * (5 * MB + 1))),
        "unpacked": ("50 MB", post(CALENDAR, file=str(tmp_path / "packed.xlsx"))),
        "chat log": ("50 MB", upload(LOG, "big.txt", b"A: b\n" * (10 * MB + 1))),
        "window": ("400 days", window("2027-02-06T00:00Z")),
        "rule": ("once an hour", upload(CALENDAR, "often.ics", calendar("SECONDLY", 1))),
        "an hourly rule passes": ("'added': 99", upload(CALENDAR, "h.ics", calendar("HOURLY", 99))),
        "occurrences": ("50,000", window("2027-01-01T00:00Z")),
    }
    ran = subprocess.run(
        [sys.executable, "-m", "tests.access.capped"],
        input=json.dumps({name: request for name, (_words, request) in limits.items()}),
        env=os.environ | env | {"TOKEN": owner.token},
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )

    assert ran.returncode == 0, ran.stderr
    answers = json.loads(ran.stdout)
    unnamed = {name: answers[name] for name in limits if limits[name][0] not in str(answers[name])}
    assert not unnamed, f"{unnamed}\n{ran.stderr}"
