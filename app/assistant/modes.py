"""The orchestrator's one decision: given a reading and the topic, what kind of turn is this?"""

from dataclasses import dataclass
from enum import StrEnum

from app.assistant.models import Mode
from app.language import keeping, replies
from app.language.reading import Act, Reading, Verb


class Route(StrEnum):
    ORDER = "order"
    """A new command."""
    FOLLOW_UP = "follow_up"
    """More about the command in hand: an answer to a question, or a change to its card."""
    APPROVE = "approve"
    REJECT = "reject"
    DROP = "drop"
    """Forget the question or the offer that was waiting."""
    MAKE_UP = "make_up"
    PLAN_WEEK = "plan_week"
    COACH = "coach"
    OFFER = "offer"
    """A draft or a kick-off was asked for before a draft was offered."""
    ACCEPT_OFFER = "accept_offer"
    EDIT_DRAFT = "edit_draft"
    KICK_OFF = "kick_off"
    KEEP = "keep"
    """Something is to go into the knowledge base."""
    TELL = "tell"
    """One of the project's dates has changed."""
    RECOMMEND = "recommend"
    REPORT = "report"
    """How the topic's plan is going."""
    INQUIRE = "inquire"
    PICK = "pick"
    """A command about a line of the last answer."""
    ASK_WHAT = "ask_what"
    CHAT = "chat"


@dataclass(frozen=True)
class Situation:
    """The topic, as far as it bears on the decision."""

    holds_session: bool = False
    has_open_card: bool = False
    card_is_in_hand: bool = False
    """The open card is what was last said, so a mere "好的" is about it."""
    has_focus: bool = False
    """A task or event was just made or changed here, so "it" means something."""
    asked: bool = False
    answers_it: bool = False
    """A question about a command is open; and this message holds what it asked for."""
    asked_which_day: bool = False
    has_result: bool = False
    """A lookup's answer stands in this conversation, so "第二个" means something."""
    coaching: bool = False
    has_workspace: bool = False
    subject: str = ""
    offered_draft: bool = False
    has_draft: bool = False
    kick_off_waits: bool = False
    has_plan: bool = False
    has_quote: bool = False
    """The message points at a mirrored one, so "这个" means something."""


_SMALL_TALK = (Act.GREETING, Act.THANKS, Act.HELP, Act.ASIDE)


def route(reading: Reading, now: Situation, text: str = "") -> Route:
    act = reading.act
    if now.holds_session:
        return Route.DROP if act is Act.NO else Route.MAKE_UP
    if keeping.wish(text):
        return Route.KEEP
    if reading.verb is Verb.PLAN_WEEK:
        return Route.PLAN_WEEK
    if cued := _by_cue(act, now, text):
        return cued
    if act is Act.YES:
        return _after_yes(now, text)
    if act is Act.NO:
        return _after_no(now, text)
    if act is Act.HOLD and now.card_is_in_hand and replies.refuses(text):
        return Route.REJECT
    if reading.wants_reminder and not reading.title and now.card_is_in_hand:
        return Route.FOLLOW_UP
    if now.answers_it:
        return Route.FOLLOW_UP
    if act is Act.QUESTION or (now.asked_which_day and act is Act.TALK and reading.when):
        return Route.INQUIRE
    if reading.ordinal and now.has_result and act in (Act.COMMAND, Act.AMEND, Act.VAGUE):
        return Route.PICK
    if act is Act.UNFINISHED:
        return Route.MAKE_UP
    if act is Act.COMMAND:
        return Route.ORDER
    if act is Act.AMEND and (now.has_open_card or now.asked or now.has_focus):
        return Route.FOLLOW_UP
    resumes = act is Act.VAGUE and now.has_workspace
    takes_up = now.has_quote and (act is Act.VAGUE or (act is Act.TALK and replies.points(text)))
    if act is Act.REQUIREMENT or resumes or takes_up or (now.coaching and act not in _SMALL_TALK):
        return Route.COACH
    return Route.ASK_WHAT if act in (Act.AMEND, Act.VAGUE) else Route.CHAT


def _by_cue(act: Act, now: Situation, text: str) -> Route | None:
    """Words that mean one thing while a need is in hand, however they read alone."""
    if now.has_workspace and replies.kicks_off(text):
        if now.kick_off_waits and replies.is_firm(text):
            return Route.APPROVE
        return Route.KICK_OFF if now.has_draft else Route.OFFER
    if now.has_workspace and not now.has_plan and replies.asks_for_draft(text):
        return Route.ACCEPT_OFFER if now.offered_draft or now.has_draft else Route.OFFER
    if now.has_draft and not now.has_plan and replies.changes_draft(text):
        return Route.EDIT_DRAFT
    is_idle = act is Act.TALK and not now.answers_it
    if (now.has_plan or now.has_workspace or is_idle) and replies.asks_progress(text, now.subject):
        return Route.REPORT
    return Route.RECOMMEND if replies.asks_who(text) else None


def _after_yes(now: Situation, text: str) -> Route:
    if now.has_open_card and replies.is_firm(text):
        return Route.APPROVE
    if now.asked:
        return Route.FOLLOW_UP
    if now.card_is_in_hand:
        return Route.APPROVE
    if now.offered_draft:
        return Route.ACCEPT_OFFER
    return Route.COACH if now.coaching else Route.ASK_WHAT


def _after_no(now: Situation, text: str) -> Route:
    if now.asked:
        return Route.DROP
    if now.has_open_card:
        return Route.REJECT
    if now.offered_draft or (now.coaching and replies.gives_up(text)):
        return Route.DROP
    return Route.COACH if now.coaching else Route.CHAT


def mode(taken: Route, *, must_ask: bool = False, ready: bool = False) -> Mode:
    """`must_ask` and `ready` are what the route's agent found: a missing detail, a whole need."""
    if must_ask or taken is Route.ASK_WHAT:
        return Mode.CLARIFY
    if taken in (Route.COACH, Route.OFFER, Route.ACCEPT_OFFER, Route.EDIT_DRAFT, Route.RECOMMEND):
        return Mode.DRAFT_READY if ready else Mode.PLAN
    only_talk = (Route.CHAT, Route.DROP, Route.INQUIRE, Route.REPORT)
    return Mode.CHAT if taken in only_talk else Mode.EXECUTE
