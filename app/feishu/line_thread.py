"""One bot's long connection: dial, take events, notice silence, and dial again."""

import base64
import json
import logging
import random
import threading
import time
from contextlib import suppress
from dataclasses import replace

from flask import Flask
from pydantic import ValidationError
from websockets.exceptions import ConnectionClosed

from app.core.db import Json, db, transaction
from app.core.i18n import _, address
from app.core.logs import begin_trace
from app.feishu import bots, events, frames, gaps, line
from app.feishu.frames import Frame
from app.feishu.line_dial import LineDown, Link, Pace, dial
from app.feishu.models import Bot, Health

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
PONG_SECONDS = 15.0
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 120
FATAL_WAIT_SECONDS = 600
"""Even a fatal cause can be put right on Feishu's side, where nothing tells us."""


class LineThread(threading.Thread):
    def __init__(self, app: Flask, bot: Bot, holder: str) -> None:
        """`bot` is in no session: it stays as it was at this revision."""
        super().__init__(name=f"line-{bot.id}", daemon=True)
        self.app, self.bot, self.holder = app, bot, holder
        self.stopping = threading.Event()
        self._wait = FIRST_WAIT_SECONDS

    def run(self) -> None:
        with self.app.app_context():
            address(line.admins_reader(self.bot))
        while not self.stopping.is_set():
            try:
                with self.app.app_context():
                    link = dial(self.bot)
                    self._learn_identity()
                with link.socket:
                    self._fill_gap()
                    self._listen(link)
            except ConnectionClosed:
                self._rest(LineDown(_("The long connection was closed.")))
            except LineDown as down:
                self._rest(down)

    def _learn_identity(self) -> None:
        """An app that was saved before it was published cannot yet tell an @ of itself."""
        if self.bot.open_id is None and (stored := db.session.get(Bot, self.bot.id)):
            bots.identify(stored)
            self.bot.open_id, self.bot.tenant_key = stored.open_id, stored.tenant_key

    def _rest(self, down: LineDown) -> None:
        log.warning("the long connection of %s is down: %s", self.bot.app_id, down)
        self._report(Health.FAILED if down.fatal else Health.CONNECTING, str(down))
        self.stopping.wait(
            FATAL_WAIT_SECONDS if down.fatal else self._wait * random.uniform(0.5, 1)
        )
        self._wait = min(self._wait * 2, LONGEST_WAIT_SECONDS)

    def _report(self, health: Health, error: str | None = None) -> None:
        with self.app.app_context():
            line.report(self.bot, self.holder, health, error)

    def _fill_gap(self) -> None:
        # One transaction, because the report moves the mark that the gap is measured from.
        with self.app.app_context(), transaction():
            gaps.close(self.bot.id)
            line.report(self.bot, self.holder, Health.CONNECTED)

    def _listen(self, link: Link) -> None:
        ping = frames.encode(Frame(service=link.service, headers={"type": "ping"}))
        pace, parts = link.pace, frames.Parts()
        pinged_at: float | None = None
        answered = True
        while not self.stopping.is_set():
            if pinged_at is None or (answered and _since(pinged_at) >= pace.ping_seconds):
                link.socket.send(ping)
                pinged_at, answered = time.monotonic(), False
            try:
                frame = frames.decode(link.socket.recv(LOOK_SECONDS, decode=False))
                payload = parts.join(frame, time.monotonic())
            except TimeoutError:
                # Judged only with nothing left to read: a pong may wait behind many events.
                if not answered and _since(pinged_at) > PONG_SECONDS:
                    raise LineDown(_("Feishu stopped answering on the long connection.")) from None
                continue
            except frames.BadFrame as error:
                log.warning("skipped a frame for %s: %s", self.bot.app_id, error)
                continue
            kind = frame.headers.get("type")
            if kind == "pong":
                answered, self._wait = True, FIRST_WAIT_SECONDS
                self._report(Health.CONNECTED)
                with suppress(ValidationError):
                    pace = Pace.model_validate_json(frame.payload)
            elif kind in ("event", "card") and payload is not None:
                link.socket.send(frames.encode(self._acknowledge(frame, payload)))

    def _acknowledge(self, frame: Frame, payload: bytes) -> Frame:
        began = time.monotonic()
        outcome = json.dumps(self._store(payload)).encode()
        spent = str(round(_since(began) * 1000))
        return replace(frame, headers={**frame.headers, "biz_rt": spent}, payload=outcome)

    def _store(self, payload: bytes) -> Json:
        begin_trace()
        try:
            with self.app.app_context():
                answer = events.receive(db.session.get_one(Bot, self.bot.id), json.loads(payload))
        except Exception:
            # Whatever one event does, the others must get through. Feishu sends this one again.
            log.exception("could not store an event for %s", self.bot.app_id)
            return {"code": 500}
        if answer is None:
            return {"code": 200}
        return {"code": 200, "data": base64.b64encode(json.dumps(answer).encode()).decode()}


def _since(moment: float) -> float:
    return time.monotonic() - moment
