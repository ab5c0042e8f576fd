"""Talking to the assistant over the JSON route, with a real worker run in between."""

import pytest

from app.assistant import api
from tests.working import drain


class Chat:
    def __init__(self, person, **where):
        self.person, self.where = person, where

    def send(self, message):
        """Queue a turn and return its run's id, without waiting."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(api, "WAIT_SECONDS", 0)
            answer = self.person.api.post("/agent/chat", json={"message": message, **self.where})
        assert answer.status_code in (200, 202), answer.json
        self.where = {"conversation_id": answer.json["data"]["conversation_id"]}
        return answer.json["data"]["run_id"]

    def result(self, run_id):
        return self.person.api.data("GET", f"/agent/runs/{run_id}")

    def say(self, *messages):
        """The answer to the last of `messages`."""
        for message in messages:
            run_id = self.send(message)
            drain()
        return self.result(run_id)

    def call(self, *messages):
        """The name and arguments of the card that `messages` lead to."""
        answer = self.say(*messages)
        assert len(answer["pending_calls"]) == 1, answer["reply"]
        return answer["pending_calls"][0]["name"], answer["pending_calls"][0]["args"]
