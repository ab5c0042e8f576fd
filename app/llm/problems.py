"""Why a model gave no answer, and what an admin can do about it."""

import re
from enum import StrEnum, auto

from app.core.errors import OutsideFailure
from app.core.i18n import _


class ModelProblem(StrEnum):
    UNREACHABLE = auto()
    TIMED_OUT = auto()
    BAD_TLS = auto()
    NOT_ALLOWED = auto()
    KEY_UNREADABLE = auto()
    KEY_REFUSED = auto()
    ACCESS_DENIED = auto()
    NO_QUOTA = auto()
    NOT_FOUND = auto()
    BUSY = auto()
    SERVER_ERROR = auto()
    STRANGE_REPLY = auto()
    NO_JSON_MODE = auto()
    REFUSED = auto()
    TOO_LONG = auto()
    CUT_OFF = auto()
    FILTERED = auto()
    BROKEN_OFF = auto()
    BAD_ANSWER = auto()
    CALLED_A_TOOL = auto()

    @property
    def advice(self) -> str:
        return _advice()[self]


OF_ONE_REQUEST = (
    ModelProblem.NO_JSON_MODE,
    ModelProblem.REFUSED,
    ModelProblem.TOO_LONG,
    ModelProblem.CUT_OFF,
    ModelProblem.FILTERED,
    ModelProblem.BROKEN_OFF,
    ModelProblem.BAD_ANSWER,
    ModelProblem.CALLED_A_TOOL,
)
"""After these, another question may well be answered."""


class NoAnswer(OutsideFailure[ModelProblem]):
    """`evidence` is a status."""

    said = ""
    """The server's own error. It can quote people and keys, so it is never stored or logged."""


_LONGEST_ERROR = 4000

_QUOTA = re.compile(
    r"arrearage|setlimitexceeded|insufficient.?(quota|balance)|overdue|freetieronly"
    r'|exceeded_current_quota|free allocated quota|"code": ?"?1113\b|余额不足|欠费',
    re.I,
)
# DashScope gives its limit of tokens a minute the code that OpenAI gives an empty account.
_QUOTA_OF_A_MINUTE = re.compile(
    r"#token-limit|allocated quota exceeded|throttling\.allocationquota", re.I
)
_THROTTLED = re.compile(r"rate.?limit|overloaded|throttl", re.I)
_BAD_KEY = re.compile(r"(invalid|incorrect|wrong).{0,12}(key|token)|key.{0,12}(invalid|not valid)")
_TOO_LONG = re.compile(
    r"context.?(length|size|window)|(prompt|input).{0,20}too long|range of input length"
    r"|exceeded model token limit|超长",
    re.I,
)
_FILTERED = re.compile(r'content.?filter|data.?inspection|sensitivecontent|"code": ?"?1301\b', re.I)
_FORMAT = re.compile(r"response.?format|json.?(object|mode)", re.I)
_NO_MODEL = re.compile(
    r"model.{0,60}not.?(found|exist)|supported (api )?model names|(unknown|invalid) model"
    r"|模型不存在",
    re.I,
)


def refusal(status: int, body: str) -> NoAnswer:
    """What to raise for an error reply. Some servers send one with status 200."""
    said = body[:_LONGEST_ERROR]
    failure = NoAnswer(diagnose(status, said), "" if status == 200 else f"HTTP {status}")
    failure.said = said
    return failure


def diagnose(status: int, body: str) -> ModelProblem:
    if _QUOTA_OF_A_MINUTE.search(body) and "free" not in body.lower():
        return ModelProblem.BUSY
    if status == 402 or _QUOTA.search(body):
        return ModelProblem.NO_QUOTA
    if status == 401 or (status == 403 and _BAD_KEY.search(body.lower())):
        return ModelProblem.KEY_REFUSED
    if status == 403:
        return ModelProblem.ACCESS_DENIED
    if status == 413 or _TOO_LONG.search(body):
        return ModelProblem.TOO_LONG
    if status in (429, 503) or _THROTTLED.search(body):
        return ModelProblem.BUSY
    if _FILTERED.search(body):
        return ModelProblem.FILTERED
    if _FORMAT.search(body):
        return ModelProblem.NO_JSON_MODE
    if status in (404, 405) or _NO_MODEL.search(body):
        return ModelProblem.NOT_FOUND
    if 300 <= status < 400:
        return ModelProblem.STRANGE_REPLY
    return ModelProblem.REFUSED if 400 <= status < 500 else ModelProblem.SERVER_ERROR


def _advice() -> dict[ModelProblem, str]:
    return {
        ModelProblem.UNREACHABLE: _(
            "The model's server could not be reached. Check the address, and that it is running."
        ),
        ModelProblem.TIMED_OUT: _(
            "The model did not answer in time. Switch its thinking off, or allow it more seconds."
        ),
        ModelProblem.BAD_TLS: _(
            "No secure connection could be made. Check the address and its certificate."
        ),
        ModelProblem.NOT_ALLOWED: _(
            "This address is private. Ask the operator to list it in CANMOU_ALLOWED_OUTBOUND."
        ),
        ModelProblem.KEY_UNREADABLE: _(
            "The saved API key cannot be read, because this installation's secret key has "
            "changed. Enter it again."
        ),
        ModelProblem.KEY_REFUSED: _("The API key was refused. Copy it again from the provider."),
        ModelProblem.ACCESS_DENIED: _(
            "The provider denied access. The key may not cover this model, "
            "or the provider may not serve this region."
        ),
        ModelProblem.TOO_LONG: _(
            "The prompt was too long for the model. Correct the connection's context size."
        ),
        ModelProblem.FILTERED: _("The provider's content filter stopped the answer."),
        ModelProblem.BROKEN_OFF: _("The model's server broke off its answer. This usually passes."),
        ModelProblem.NO_QUOTA: _(
            "The account has no balance or quota left. Top it up at the provider."
        ),
        ModelProblem.NOT_FOUND: _(
            "The server knows no such model or path. Check the model's name, "
            "and the end of the address, which is often /v1."
        ),
        ModelProblem.BUSY: _(
            "The model's server is busy or is limiting requests. This usually passes."
        ),
        ModelProblem.SERVER_ERROR: _("The model's server had an error. This usually passes."),
        ModelProblem.STRANGE_REPLY: _(
            "The address did not answer as an OpenAI-compatible server does. Check it."
        ),
        ModelProblem.NO_JSON_MODE: _(
            "The model refused the answer format. Check the extra fields."
        ),
        ModelProblem.REFUSED: _(
            "The server refused the request. Check the model's name and the extra fields."
        ),
        ModelProblem.CUT_OFF: _(
            "The answer was cut off. If the model thinks first, switch its thinking off."
        ),
        ModelProblem.BAD_ANSWER: _(
            "The model answered, but not in the form that was asked for. Try a stronger one."
        ),
        ModelProblem.CALLED_A_TOOL: _(
            "The model tried to call a tool, though it was given none. Nothing was run."
        ),
    }
