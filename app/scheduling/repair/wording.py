"""What a repair says. It is stored and sent, so it quotes no message, which may be recalled."""

from collections.abc import Sequence

from app.core import dates
from app.core.i18n import _, ngettext, reader
from app.language.languages import sentences
from app.scheduling.block_changes import BlockChange
from app.scheduling.repair.damage import ComingBlock, Damage
from app.scheduling.triggers import title_of


def heading(damage: Damage) -> str:
    if damage.late and not damage.clashes:
        return _("A block is after its deadline")
    return _("A decision has changed") if damage.shifts else _("An event clashes with your plans")


def why_now(damage: Damage) -> str:
    values = {"title": _first_title(damage)}
    if damage.shifts:
        first = _(
            "“%(title)s” follows a decision whose date has changed, so it would be due %(when)s.",
            when=dates.when(damage.shifts[0].after),
            **values,
        )
        more = len(damage.shifts) - 1
        rest = ngettext("%(num)d more item moves too.", "%(num)d more items move too.", more)
    elif not damage.clashes:
        block = damage.late[0]
        first = _(
            "Your block for “%(title)s”, %(slot)s, ends after its deadline, %(when)s.",
            slot=dates.span(block.span.start, block.span.end),
            when=dates.when(block.deadline or block.span.end),
            **values,
        )
        more = len(damage.blocks) - 1
        rest = ngettext(
            "%(num)d more block is late too.", "%(num)d more blocks are late too.", more
        )
    else:
        clash = damage.clashes[0]
        first = _(
            "“%(event)s” now overlaps your block for “%(title)s”, %(slot)s.",
            event=clash.title,
            slot=dates.span(clash.block.span.start, clash.block.span.end),
            **values,
        )
        more = len(damage.blocks) - 1
        rest = ngettext("%(num)d more block is hit too.", "%(num)d more blocks are hit too.", more)
    return sentences([first, rest], reader()) if more else first


def moved_because(damage: Damage, event_id: str) -> str:
    if all(block.id != event_id for block in damage.blocks):
        return _("It was moved to make room for “%(title)s”.", title=_first_title(damage))
    if damage.shifts:
        return _("It was moved because a decision's date changed.")
    event = next((clash.title for clash in damage.clashes if clash.block.id == event_id), None)
    if event is None:
        return _("It was moved because it ended after its deadline.")
    return _("It was moved because “%(event)s” took its time.", event=event)


def summary(changes: Sequence[BlockChange]) -> str:
    if not changes:
        return _("Change only the deadline")
    if all(change.op == "remove" for change in changes):
        return _("Skip it this time")
    return ngettext("Move %(num)d block", "Move %(num)d blocks", len(changes))


def explanation(
    damage: Damage, changes: Sequence[BlockChange], stuck: Sequence[ComingBlock]
) -> str:
    if stuck:
        return sentences(map(_no_room, stuck), reader())
    if not changes:
        return _("No block needs to move.")
    if dropped := [title_of(change.subject_id) for change in changes if change.op == "remove"]:
        return _(
            "No other time is free that week, so the habit “%(title)s” gives way.", title=dropped[0]
        )
    if {change.event_id for change in changes} - {block.id for block in damage.blocks}:
        return _("No time was free, so I moved as few other blocks as I could to make room.")
    if damage.shifts:
        return _("The blocks can move with the deadline, and nothing else changes.")
    return _("I found the nearest free time, and nothing else changes.")


def _first_title(damage: Damage) -> str:
    return title_of(damage.shifts[0].task_id if damage.shifts else damage.blocks[0].subject_id)


def _no_room(block: ComingBlock) -> str:
    values = {"title": title_of(block.subject_id), "when": dates.when(block.span.start)}
    if block.pinned:
        return _(
            "The block of “%(title)s” at %(when)s is pinned, so it stays until you unpin it.",
            **values,
        )
    return _("There is no room to move “%(title)s” in time, so it stays at %(when)s.", **values)
