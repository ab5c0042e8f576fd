"""The story graph's tools. They read what reviews have published, and call no model."""

from app.query.catalog import Tool
from app.query.story import context, search


def tools(_workspace_id: str) -> list[Tool]:
    return [search.SEARCH_STORY, context.GET_CONTEXT, search.READ_SOURCE]
