"""`story_graph_search`"""

from pydantic import Field

from app.conversations.finding import Words
from app.core.i18n import _
from app.query.builtin.answers import heading, quoted, sentence
from app.query.builtin.arguments import tool
from app.query.story import access, walking, wording
from app.query.story.records import Records
from app.query.tools import Result, Scope


class SearchQuestion(access.StoryQuestion):
    query: Words = Field(min_length=1, description="A few key words that a result must all have.")


def search(scope: Scope, asked: SearchQuestion) -> Result:
    pager, cut = access.opened(scope, asked)
    stretch = walking.matching(cut, asked.query, pager.start(), asked.limit)
    records = Records(pager, cut, stretch.found)
    lines = [wording.account(pager, records.account(thing)) for thing in stretch.found]
    notes = quoted(asked.query), *asked.clocks()
    opening = heading(_("In the story graph"), *notes)
    nothing = sentence(_("Nothing found in the story graph"), *notes)
    return pager.result(opening if lines else nothing, lines, stretch.end, access.coverage(cut))


TOOL = tool(
    "story_graph_search",
    "Find subjects, decisions, options and open items that reviews drew from past work, replaced "
    "ones too, each with its state and evidence. Use it only when past decisions matter.",
    SearchQuestion,
    search,
    is_switched_on=access.is_switched_on,
)
