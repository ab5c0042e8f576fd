"""Records as lines of an answer."""

from collections.abc import Iterator

from app.core import dates
from app.core.db import Json
from app.core.i18n import _
from app.query.builtin.answers import Line, linked, noted, quoted
from app.query.builtin.pages import Pager
from app.query.story.records import Account, Citation, Happening, Statement
from app.query.tools import Item
from app.story.models import EntityKind, EventKind
from app.story.things import State

_BELOW = "\n    - "


def account(pager: Pager, one: Account) -> tuple[Line, Json]:
    head = _("%(label)s: %(text)s", label=_kind(one.kind), text=_named(one))
    parts = [noted(head, *_standing(one), *_ids(pager, entity_id=one.entity_id))]
    parts += _citations(pager, one)
    parts += _related(pager, one)
    for said in one.later_messages:
        where = said.speaker, dates.when(said.said_at), linked(_("See the source"), said.url)
        label, text = _("Said since, and settled by no review"), noted(quoted(said.text), *where)
        parts.append(_("%(label)s: %(text)s", label=label, text=text))
    return _line(one.kind, one.entity_id, one, parts)


def happening(pager: Pager, one: Happening) -> tuple[Line, Json]:
    head = _("%(label)s: %(text)s", label=_kind(one.kind), text=quoted(one.text))
    times = _(
        "Happened %(occurred)s; found by a review %(generated)s; recorded %(recorded)s",
        occurred=dates.when(one.occurred_at),
        generated=dates.when(one.generated_at),
        recorded=dates.when(one.recorded_at or one.generated_at),
    )
    ids = _ids(pager, entity_id=one.entity.entity_id)
    parts = [noted(head, *_standing(one.entity), *ids), times]
    parts += _citations(pager, one)
    if one.kind is EventKind.DECISION:
        parts += _related(pager, one.entity)
    return _line(one.kind, one.event_id, one, parts)


def _citations(pager: Pager, one: Account | Happening) -> list[str]:
    """A quote that is the statement itself needs only its origin."""
    return [
        " · ".join(origin(pager, quote)) if quote.quote == one.text else _cited(pager, quote)
        for quote in one.evidence
    ]


def _cited(pager: Pager, quote: Citation) -> str:
    words = _("This message was recalled.") if quote.is_recalled else quoted(quote.quote)
    return noted(words, *origin(pager, quote))


def origin(pager: Pager, quote: Citation) -> list[str]:
    link = linked(_("See the source"), quote.url)
    ids = _ids(pager, evidence_id=quote.evidence_id)
    return [quote.speaker, dates.when(quote.said_at), link, *ids]


def _line(
    kind: EntityKind | EventKind, id_: str, one: Account | Happening, parts: list[str]
) -> tuple[Line, Json]:
    """A statement may be in its source's own words, so the item, which is kept, has none."""
    item = Item(kind=f"story_{kind}", id=id_, title=_kind(kind), start=one.occurred_at)
    return Line(item, _BELOW.join(parts)), one.model_dump(mode="json") | {"title": one.text}


def _named(one: Account) -> str:
    return noted(
        quoted(one.text), one.subject if one.subject and one.subject not in one.text else ""
    )


def _standing(one: Account) -> Iterator[str]:
    if one.closed_at and one.state is State.RESOLVED:
        who = one.closed_by or _("a former member")
        yield _("closed by %(name)s on %(time)s", name=who, time=dates.when(one.closed_at))
    elif one.state is not State.STANDING:
        yield {
            State.REPLACED: _("since replaced"),
            State.RESOLVED: _("since resolved"),
            State.WITHDRAWN: _("withdrawn by an edit"),
            State.DISMISSED: _("Dismissed as false"),
        }[one.state]
    elif one.kind is EntityKind.DECISION:
        yield _("reported done") if one.progress == "done" else _("decided, progress unknown")
    elif one.kind is EntityKind.OPTION:
        yield _("it replaces nothing")
    if one.kind is EntityKind.DECISION or one.is_confirmed:
        yield _confirmation(one)
    if one.disputed_with:
        yield _("disputed")


def _confirmation(one: Statement) -> str:
    return _("confirmed by a person") if one.is_confirmed else _("not yet confirmed")


def _related(pager: Pager, one: Account) -> Iterator[str]:
    unsure = dict.fromkeys(one.may_replace, _("To be checked: it probably replaces"))
    unsure |= dict.fromkeys(one.may_be_replaced_by, _("To be checked: probably replaced by"))
    for label, others in (
        (_("It replaced"), one.replaces),
        (_("It was replaced by"), one.replaced_by),
        (_("To be checked, as it conflicts with"), one.disputed_with),
        (_("An added option, which replaces nothing"), one.options),
    ):
        for other in others:
            is_noted = other.is_confirmed or others is one.disputed_with
            named = unsure.get(other.entity_id, label) if others is one.disputed_with else label
            yield _(
                "%(label)s: %(text)s",
                label=noted(named, _confirmation(other) if is_noted else ""),
                text=_with_evidence(pager, other),
            )
    for quote in one.done_evidence:
        yield _("%(label)s: %(text)s", label=_("Reported done"), text=_cited(pager, quote))


def _with_evidence(pager: Pager, one: Statement) -> str:
    """Its words are not said twice if the quote has them."""
    first = one.evidence[:1]
    text = "" if first and one.text in first[0].quote else quoted(one.text)
    return " — ".join(filter(None, (text, *(_cited(pager, quote) for quote in first))))


def _ids(pager: Pager, **ids: str) -> list[str]:
    return [] if pager.is_for_a_person else [f"{name}: {id_}" for name, id_ in ids.items()]


def _kind(kind: EntityKind | EventKind) -> str:
    return {
        "subject": _("Subject"),
        "decision": _("Decision"),
        "option": _("Option"),
        "open_item": _("Open item"),
        "task": _("Task"),
        "restated": _("Said again"),
        "done": _("Reported done"),
        "withdrawn": _("Edited away"),
    }[kind]
