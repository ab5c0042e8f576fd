"""Tying an order to the rows that it is about.

Words rarely say whether "周会" is a task or an event, so what is found can correct the verb.
"""

from app.accounts.actor import Actor
from app.assistant import owners, things
from app.assistant.orders import Detail, Incomplete, Order
from app.assistant.things import Kind, Thing
from app.core.i18n import _
from app.language import likeness
from app.language.reading import Mention, Verb

MOST_CHOICES = 5

KIND_OF = {
    Verb.UPDATE_TASK: Kind.TASK,
    Verb.COMPLETE_TASK: Kind.TASK,
    Verb.ASSIGN_TASK: Kind.TASK,
    Verb.SET_TASK_STATUS: Kind.TASK,
    Verb.DELETE_TASK: Kind.TASK,
    Verb.PLACE_TASK: Kind.TASK,
    Verb.UNPLACE_TASK: Kind.TASK,
    Verb.MOVE_EVENT: Kind.EVENT,
    Verb.SWAP_EVENTS: Kind.EVENT,
    Verb.DELETE_EVENT: Kind.EVENT,
    Verb.FORGET_PREFERENCE: Kind.PREFERENCE,
}
_TWINS = {
    Verb.UPDATE_TASK: Verb.MOVE_EVENT,
    Verb.PLACE_TASK: Verb.MOVE_EVENT,
    Verb.MOVE_EVENT: Verb.UPDATE_TASK,
    Verb.UNPLACE_TASK: Verb.DELETE_EVENT,
    Verb.DELETE_TASK: Verb.DELETE_EVENT,
    Verb.DELETE_EVENT: Verb.DELETE_TASK,
}


def ground(actor: Actor, order: Order, focus: Thing | None) -> None:
    """Fill in `target`, `other` and `owner`, or raise `Incomplete`."""
    if order.verb is Verb.CREATE_EVENT:
        _prefer_known_task(actor, order)
    if order.verb not in KIND_OF:
        return
    order.target = order.target or _target(actor, order, focus)
    if order.target is None:
        return
    if order.target.kind is not KIND_OF[order.verb]:
        order.verb = _TWINS[order.verb]
    if order.verb is Verb.ASSIGN_TASK and order.owner is None:
        order.owner = owners.named(actor, order.target.id, order.said.owner)
    if order.verb is Verb.SWAP_EVENTS and order.other is None:
        mention = order.said.other or Mention()
        found = [t for t in things.find(actor, Kind.EVENT, mention) if t.id != order.target.id]
        order.other = _only(found, mention, Detail.OTHER)


def verb_for(verb: Verb, kind: Kind) -> Verb | None:
    """The verb that does to a thing of `kind` what `verb` asks for."""
    fitting = (each for each in (verb, _TWINS.get(verb)) if each and KIND_OF.get(each) is kind)
    return next(fitting, None)


def _target(actor: Actor, order: Order, focus: Thing | None) -> Thing | None:
    mention, kind = order.said.target or Mention(), KIND_OF[order.verb]
    is_certain = mention.kind_is_certain or order.said.drops_reminder
    twin = None if is_certain else _TWINS.get(order.verb)
    kinds = [kind, KIND_OF[twin]] if twin else [kind]
    if not mention.words and not mention.when:
        if focus and focus.kind in kinds:
            return focus
        raise Incomplete(Detail.TARGET, choices=_few(things.find(actor, kind, mention)))
    found = [thing for kind in kinds for thing in things.find(actor, kind, mention)]
    found = likeness.best(mention.words, found, key=lambda thing: thing.title) or found
    found = [thing for thing in found if thing.kind is kind] or found
    if not found and order.verb is Verb.PLACE_TASK and mention.words and twin:
        order.verb = Verb.CREATE_EVENT
        order.said = order.said.model_copy(update={"title": mention.words})
        return None
    return _only(found, mention, Detail.TARGET)


def _prefer_known_task(actor: Actor, order: Order) -> None:
    """ "明天三点写周报", when that is a task already, puts that task on the calendar."""
    said = order.said
    if said.title and not (said.when and said.when.rule):
        for task in things.find(actor, Kind.TASK, Mention(words=said.title)):
            if task.title.casefold() == said.title.casefold():
                order.verb, order.target = Verb.PLACE_TASK, task
                return


def _only(found: list[Thing], mention: Mention, detail: Detail) -> Thing:
    if len(found) == 1:
        return found[0]
    if found:
        raise Incomplete(detail, choices=tuple(found[:MOST_CHOICES]))
    called = " ".join(filter(None, [mention.when.text if mention.when else "", mention.words]))
    raise Incomplete(detail, _("I cannot find “%(name)s”.", name=called) if called else "")


def _few(found: list[Thing]) -> tuple[Thing, ...]:
    return tuple(found) if len(found) <= MOST_CHOICES else ()
