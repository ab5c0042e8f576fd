"""The builder for each label of the training lines, and what all builders share."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime

from app.language.reader.builders import cards, needs, orders, plans, questions, team
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.sheet import MAKERS, Sheet
from app.language.when import When

IDLE = ("hello", "thanks", "help", "inert", "chat", "aside", "vague")


def _idle(sheet: Sheet, clause: Clause) -> None:
    if clause.action != "aside" or not sheet.remark:
        sheet.remark = clause.action
    last = sheet.lines[-1] if sheet.lines else None
    is_untitled = (
        last
        and last.key in sheet.touched
        and last.name in MAKERS
        and "task_id" not in last.args
        and not {"title", "plan_title"} & last.args.keys()
    )
    if last and is_untitled and orders.could_be_title(clause):
        # A thing that was asked for without a name is about whatever is said next.
        name = "plan_title" if last.name == "create_plan" else "title"
        sheet.put(sheet.things(last.key)[0], last.name, **{name: clause.text})


BUILDERS: dict[str, Callable[[Sheet, Clause], None]] = {
    **dict.fromkeys(IDLE, _idle),
    **dict.fromkeys(needs.ASPECTS, needs.note),
    **dict.fromkeys(("draft", "kickoff", "discard"), needs.step),
    **dict.fromkeys(("started", "blocked", "reopen"), team.status),
    **dict.fromkeys(("todo", "finished", "overdue", "stuck"), questions.todo),
    **dict.fromkeys(("messages", "knowledge"), questions.search),
    **dict.fromkeys(("why", "undecided"), questions.decided),
    "need": needs.raise_need,
    "same": team.also,
    "left": orders.work_left,
    **{
        builder.__name__: builder
        for builder in (
            *(orders.remind, orders.place, orders.unplace, orders.undate, orders.swap),
            *(plans.week, plans.wish, plans.habit, plans.away, plans.plan, plans.project),
            *(plans.prefer, plans.forget, plans.save),
            *(cards.no, cards.keep, cards.only, cards.pick, cards.meant, cards.undo),
            *(needs.withdraw, needs.skip, needs.narrow),
            *(questions.agenda, questions.free, questions.when, questions.more),
            *(questions.progress, questions.who),
            # These look for a team's meaning first, and then fall back on the plain builder.
            *(team.task, team.event, team.change, team.delete, team.done, team.unfinished),
            *(team.yes, team.also, team.decided),
            *(team.assign, team.comment, team.wait, team.spent, team.meet, team.accept),
            *(team.chase, team.report, team.fit),
        )
    },
}


def _in_context(sheet: Sheet, clause: Clause, span: WordSpan) -> WordSpan:
    """The hour of "Friday, same time", and the day of an hour said after asking about that day."""
    when, asked = span.value, sheet.scene.last_lookup and sheet.scene.last_lookup.args
    others = (s for s in clause.spans if s is not span)
    if not isinstance(when, When) or any(
        s.role == "gap" or isinstance(s.value, When) for s in others
    ):
        return span
    in_hand = next((thing.time for thing in sheet.things(*sheet.subject)[::-1]), None)
    if not when.clock and clause.says("same") and isinstance(in_hand, datetime):
        return replace(span, value=when.model_copy(update={"clock": in_hand.time(), "part": None}))
    is_one_day = asked and asked.get("first_day") and asked["first_day"] == asked.get("last_day")
    if (
        asked
        and is_one_day
        and not (when.day or sheet.lines)
        and clause.has(r"^(那|好|行|ok|then)")
    ):
        day = date.fromisoformat(asked["first_day"])
        return replace(span, value=when.model_copy(update={"day": day}))
    return span


def build(sheet: Sheet, clause: Clause) -> None:
    need, before = sheet.scene.need, sheet.lines
    is_unplanned = sheet.notes or (need and need.is_in_hand and not need.has_plan)
    builder = needs.owner if clause.action == "assign" and is_unplanned else BUILDERS[clause.action]
    if clause.action == "delete" and is_unplanned and needs.names_work(sheet, clause):
        builder = needs.withdraw
    if clause.action in ("task", "event", "remind", "also"):
        clause.spans = [_in_context(sheet, clause, span) for span in clause.spans]
    team.as_moves(sheet)
    is_amended = needs.amends_plan(sheet, clause)
    if not (
        is_amended or team.about_a_meeting(sheet, clause) or team.asks_what_is_left(sheet, clause)
    ):
        builder(sheet, clause)
    team.as_meetings(sheet)
    team.drop_heading(sheet)
    if clause.action in ("task", "event", "remind", "change", "place"):
        sheet.left_out += tuple(span.text for span in clause.spans if span.is_unread)
    sheet.score -= 0.8 * len(clause.unexplained)
    if sheet.lines != before:
        sheet.left_out += tuple(span.text for span in clause.unexplained)
    sheet.says_wrong |= clause.says("wrong") and not clause.says("also")
    if sheet.says_wrong and len(before) == 1 and len(sheet.lines) == 2:
        # "No, it is the slides that are done" takes the place of the card's one line.
        old, new = sheet.lines
        if old.is_on_card and old.name == new.name and old.key not in sheet.touched:
            sheet.drop(old.key)
