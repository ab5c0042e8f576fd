import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.query import calls
from app.query.catalog import MOST_ITEMS
from app.query.outside.replies import LONGEST_TITLE, ToolFlaw, prefix_for, relisted, to_result


def tool(name="find", **schema):
    marks = {"readOnlyHint": True}
    return {"name": name, "inputSchema": {"type": "object", **schema}, "annotations": marks}


def titles(structured=None, text=""):
    reply = {"structuredContent": structured, "content": [{"type": "text", "text": text}]}
    return [item.title for item in to_result("Clinic", reply, {}, {}).items]


@given(st.text(), st.sets(st.text(max_size=90), max_size=4))
def test_names_are_distinct_and_fit_a_model(server, names):
    first = prefix_for(server, set())
    prefixes = (first, prefix_for(server, {first}))
    found = [one.name for prefix in prefixes for one in relisted(prefix, map(tool, names), [])]
    assert len(set(found)) == 2 * len(names)
    assert all(re.fullmatch("[a-zA-Z0-9_-]{1,64}", name) for name in found)


@pytest.mark.parametrize(
    ("argument", "flaw"),
    [
        ({"type": "word"}, ToolFlaw.BAD_SCHEMA),
        ({"$ref": "other.json"}, ToolFlaw.BAD_SCHEMA),
        ({"$ref": "#"}, ToolFlaw.LARGE_SCHEMA),
        ({"description": "x" * 9000}, ToolFlaw.LARGE_SCHEMA),
    ],
)
def test_a_flawed_schema_is_not_kept(argument, flaw):
    (listed,) = relisted("a", [tool(properties={"x": argument})], [])
    assert (listed.flaw, listed.input_schema) == (flaw, {"type": "object"})


def test_references_are_written_out_and_patterns_left_to_the_server():
    properties = {"ward": {"$ref": "#/$defs/Ward"}, "pattern": {"pattern": "a+"}}
    (listed,) = relisted(
        "a", [tool(properties=properties, **{"$defs": {"Ward": {"enum": [1]}}})], []
    )
    assert calls.vocabulary(listed.input_schema["properties"]["ward"]) == [1]
    assert listed.input_schema["properties"]["pattern"] == {}


def test_rows_are_unwrapped_and_lose_their_secrets():
    rows = [{"who": {"name": "Li", "apiKey": "k"}, "access_token": "t"}]
    assert titles({"total": 1, "rows": rows}) == ["who: name: Li"]
    assert titles({"total": 0, "rows": []}) == []
    assert titles(text='{"name": "Li", "password": "p"}') == ["name: Li"]
    assert titles(text="Room 2, token=abc\n\nOpen") == ["Room 2, token=****", "Open"]


@given(
    st.recursive(
        st.none() | st.integers() | st.text(max_size=400),
        lambda inner: st.lists(inner, max_size=30) | st.dictionaries(st.text(), inner),
    )
)
def test_any_reply_becomes_a_few_short_lines(structured):
    found = titles(structured)
    assert len(found) <= MOST_ITEMS
    assert all(0 < len(title) <= LONGEST_TITLE and title.isprintable() for title in found)
