"""The listener keeps a thread for each long connection that it holds. Several may run at once."""

import logging
import threading
from contextlib import suppress

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from app.core import queues
from app.core.ids import new_id
from app.feishu import websocket
from app.feishu.groups import roster
from app.feishu.websocket import WebSocketThread

log = logging.getLogger(__name__)

EVERY_SECONDS = 5
"""Well within a lease. Whatever changes a bot nudges the listeners."""
STOP_SECONDS = 2


class Listener:
    def __init__(self, app: Flask) -> None:
        self.app = app
        self.holder = new_id("lsn")
        self.threads: dict[str, WebSocketThread] = {}
        self._lock, self._closed = threading.Lock(), False

    def run(self) -> None:
        """Keep the connections up to date until another thread calls `close`."""
        with self.app.app_context():
            pause = queues.InterruptiblePause(queues.LISTENER)
        while not self._queue_roster_checks():
            pause.wait(EVERY_SECONDS)
        while True:
            with self._lock:
                if self._closed:
                    return
                self.reconcile()
            pause.wait(EVERY_SECONDS)

    def reconcile(self) -> None:
        """Make the threads match the bots that this process holds."""
        try:
            with self.app.app_context():
                held = {bot.id: bot for bot in websocket.hold_leases(self.holder)}
        except SQLAlchemyError as error:
            # Nothing can be stored, and the leases may pass to another process.
            log.warning("cannot hold long connections: %s", error)
            held = {}
        for bot_id, thread in list(self.threads.items()):
            current = bot_id in held and held[bot_id].revision == thread.bot.revision
            if not (current and thread.is_alive()):
                self._stop(bot_id)
        for bot_id in held.keys() - self.threads.keys():
            self.threads[bot_id] = WebSocketThread(self.app, held[bot_id], self.holder)
            self.threads[bot_id].start()

    def close(self) -> None:
        """Hang up, so that another process need not wait for the leases to run out."""
        with self._lock:
            self._closed = True
        if not self.threads:
            return
        for bot_id in list(self.threads):
            self._stop(bot_id)
        # The process still has jobs to finish, and a lease that is not released runs out.
        with self.app.app_context(), suppress(SQLAlchemyError):
            websocket.release_leases(self.holder)
            queues.nudge(queues.LISTENER)

    def _queue_roster_checks(self) -> bool:
        """False on a database fault. Raising would end the ticker's and deliveries' process."""
        try:
            with self.app.app_context():
                roster.check_all()
        except SQLAlchemyError as error:
            log.warning("cannot queue the checks of Feishu groups: %s", error)
            return False
        return True

    def _stop(self, bot_id: str) -> None:
        thread = self.threads.pop(bot_id)
        thread.stopping.set()
        thread.join(STOP_SECONDS)
