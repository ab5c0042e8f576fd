"""What to suggest for well-known providers. Each extra body switches thinking off, for speed."""

from dataclasses import dataclass, field

from app.core.db import Json
from app.core.outbound import origin


@dataclass(frozen=True)
class Preset:
    name: str
    base_url: str
    model: str = ""
    extra_body: Json = field(default_factory=dict)


PRESETS = {
    "deepseek": Preset(
        "DeepSeek",
        "https://api.deepseek.com",
        "deepseek-v4-flash",
        {"thinking": {"type": "disabled"}},
    ),
    "qwen": Preset(
        "Qwen",
        "https://dashscope.aliyuncs.com/compatible-mode/v1",
        "qwen-plus",
        {"enable_thinking": False},
    ),
    "doubao": Preset(
        "Doubao",
        "https://ark.cn-beijing.volces.com/api/v3",
        extra_body={"thinking": {"type": "disabled"}},
    ),
    "ollama": Preset(
        "Ollama", "http://127.0.0.1:11434/v1", extra_body={"reasoning_effort": "none"}
    ),
}


def extra_body_for(base_url: str) -> Json:
    known = {origin(preset.base_url): preset.extra_body for preset in PRESETS.values()}
    return known.get(origin(base_url), {})
