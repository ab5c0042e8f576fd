"""The scene's view of the story graph. Nothing is read until the built-in reader asks."""

from dataclasses import dataclass
from functools import cached_property

from app.assistant.moves import Turn
from app.conversations import extras, log
from app.conversations.models import MessageKind
from app.language.decisions import finder
from app.language.decisions.shapes import Passage
from app.language.scene import StoryMatch, StoryQuestion
from app.query.story.context import GET_CONTEXT
from app.story import context, relevance
from app.story.fold import Cut
from app.story.relevance import QuestionTopic
from app.supervisor.reviews.batches import LineSplitter

MESSAGES_BEFORE = 200


@dataclass
class RecordedStory:
    """A `scene.StoryGraph` of the spaces that the turn may read."""

    turn: Turn

    @property
    def is_tracked(self) -> bool:
        return GET_CONTEXT.name in self.turn.catalog.tools

    @property
    def is_continued(self) -> bool:
        return bool(extras.briefings([self.turn.conversation.id]))

    @cached_property
    def is_overturned(self) -> bool:
        splitter, message = LineSplitter(), self.turn.message
        pieces = splitter.message(message)
        lines = tuple(piece.line for piece in pieces)
        before = log.last_before(self.turn.conversation, message.position, MESSAGES_BEFORE)
        spoken = (one for one in before if one.kind is MessageKind.USER_TEXT)
        earlier = tuple(piece.line for one in spoken for piece in splitter.message(one))
        known = context.known_statements(message.space_id, pieces)
        found = finder.find([Passage(lines)], known).findings
        found += finder.find([Passage(earlier + lines)], []).findings
        keys = {line.key for line in lines}
        return any(one.replaces and one.quotes[0].line in keys for one in found)

    def asked(self, words: str) -> StoryQuestion:
        wants_a_fact = relevance.answer_kind(words) is not None
        subject = QuestionTopic(words).stretches
        return StoryQuestion(relevance.is_question(words), wants_a_fact, subject)

    def closest(self, words: str) -> StoryMatch:
        found = relevance.closest(self._cut, QuestionTopic(words))
        return StoryMatch(bool(found.things), found.is_exact, found.share)

    def answers(self, question: str) -> bool:
        topic, kind = QuestionTopic(question), relevance.answer_kind(question)
        is_exact = self.closest(question).is_exact
        return is_exact or bool(kind and relevance.implied_answers(self._cut, topic, kind))

    @cached_property
    def _cut(self) -> Cut:
        return Cut.of(self.turn.actor.spaces)
