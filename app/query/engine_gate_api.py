from app.accounts.access import current_actor
from app.core.api import Api, Unfinished
from app.query import engine_gate
from app.query.engine_verdicts import Status, Verdict

api = Api("gate")

PATH = "/model-connections/<connection_id>/gate"


class ShownVerdict(Verdict, Unfinished):
    def is_finished(self) -> bool:
        return self.status is not Status.RUNNING


@api.operation("POST", PATH)
def run(connection_id: str, body: engine_gate.Deployment) -> ShownVerdict:
    """Begin the test of a FastGPT connection. For admins."""
    return ShownVerdict(
        **vars(engine_gate.start(current_actor(), connection_id, body.fastgpt_version))
    )


@api.operation("GET", PATH)
def verdict(connection_id: str) -> ShownVerdict:
    """What the last test found, with status 202 while it runs. For admins."""
    return ShownVerdict(**vars(engine_gate.verdict(current_actor(), connection_id)))
