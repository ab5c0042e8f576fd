"""The mock tool that a FastGPT connection is tested against. It reads nobody's data."""

from app.core.db import Json
from app.core.errors import BadInput
from app.query.engine_verdicts import Scenario
from app.query.tools import Caller, Item, Result, Scene, Scope, Tool, ToolTimeout

_REFUSAL = "This value is refused, as the test intends."


def _run(_scope: Scope, arguments: Json) -> Result:
    match Scenario(arguments["case"]):
        case Scenario.NORMAL:
            item = Item(kind="sample", title="A sample entry")
            return Result(text=f"1. {item.title}", items=(item,))
        case Scenario.BAD_ARGUMENT:
            # Not left to the schema: a good model would mend the argument, and test nothing.
            raise BadInput(_REFUSAL, field="case")
        case Scenario.TIMEOUT:
            raise ToolTimeout
        case Scenario.EMPTY:
            return Result(text="Nothing was found.")


CONNECTION_CHECK = Tool(
    name="connection_check",
    description="Tests this connection. Call it only when a message asks for it by name.",
    input_schema={
        "type": "object",
        "properties": {
            "case": {"type": "string", "enum": [scenario.value for scenario in Scenario]}
        },
        "required": ["case"],
    },
    run=_run,
    scenes=frozenset({Scene.GATE}),
    agents=frozenset({Caller.FASTGPT}),
)


def tools(_workspace_id: str) -> list[Tool]:
    return [CONNECTION_CHECK]
