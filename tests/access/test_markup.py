"""Markup in people's text stays text. The owner's walk also shows that the world's ids are real."""

import json
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from icalendar import Calendar

from tests.access.routes import routes
from tests.access.world import MINE, PRIVATE, SHARED


class Injections(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        is_inline_script = tag == "script" and not attributes.keys() & {"src", "type"}
        runs = (attributes.get("href") or "").startswith("javascript:")
        if tag == "at" or "zq" in attributes or is_inline_script or runs:
            self.found.append(self.get_starttag_text())


def feishu_markup(node):
    """The strings in which Feishu reads tags: all but those of plain text elements."""
    if isinstance(node, str):
        yield node
    elif isinstance(node, list) or (isinstance(node, dict) and node.get("tag") != "plain_text"):
        for child in node.values() if isinstance(node, dict) else node:
            yield from feishu_markup(child)


@pytest.mark.slow
@pytest.mark.usefixtures("each_database")
def test_markup_stays_text_everywhere(app, world, owner, admin, operator, lark, feishu):
    readers = {"admin": admin, "operator": operator}
    pages = [r for r in routes(app, world) if r.method == "GET" and r.audience != "public"]
    faults, opened, showing = [], set(), set()
    for route in pages:
        reader = readers.get(route.audience, owner)
        for fields in route.calls(world):
            response = route.call(reader.pages, reader.token, fields)
            answers = [response]
            if response.mimetype == "text/html":
                answers.append(route.call(reader.pages, reader.token, fields, htmx=True))
            if response.status_code < 400:
                opened.add(route.endpoint)
            assert response.status_code < 500, route
            for html in (answer.text for answer in answers if answer.mimetype == "text/html"):
                faults += [f"{route}: {tag}" for tag in Injections(html).found]
                if PRIVATE in html or SHARED in html:
                    showing.add(route.endpoint)

    sent = [message.content for message in lark.sent] + [call.json for call in feishu.requests]
    faults += [text for text in feishu_markup(sent) if "<at id=all" in text]
    assert not faults, "\n".join(faults)
    assert {route.endpoint for route in pages} == opened
    assert PRIVATE in json.dumps(sent)
    assert SHARED in json.dumps(sent)
    calendar = Calendar.from_ical(owner.pages.get("/calendar/export.ics").text)
    assert MINE in {event["SUMMARY"] for event in calendar.events}
    with ZipFile(BytesIO(owner.pages.get("/settings/export").data)) as export:
        assert {Path(name).suffix for name in export.namelist()} <= {
            ".json",
            ".jsonl",
            ".ics",
            ".jpg",
        }
    assert {"inbox.index", "calendar.index", "story_details.show", "knowledge.show"} <= showing
