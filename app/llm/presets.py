"""What to suggest for well-known providers. Each extra body switches thinking off, for speed."""

import re
from dataclasses import dataclass, field

from app.core.db import Json
from app.core.outbound import origin

USUAL_CONTEXT_TOKENS = 32_768
USUAL_SECONDS = 30


@dataclass(frozen=True)
class Preset:
    name: str = ""
    base_url: str = ""
    model: str = ""
    extra_body: Json = field(default_factory=dict)
    context_tokens: int = USUAL_CONTEXT_TOKENS
    seconds: int = USUAL_SECONDS
    sees_pictures: bool = False
    found_at: str = ""
    """A pattern for the "host:port" of every server of this provider."""


_NO_THINKING: Json = {"thinking": {"type": "disabled"}}
_NO_REASONING: Json = {"reasoning_effort": "none"}


def _hosted(
    name: str, url: str, model: str, extra: Json, hosts: str, *, sees_pictures: bool = False
) -> Preset:
    return Preset(name, url, model, extra, 128_000, 60, sees_pictures, f"({hosts}):443")


PRESETS = {
    "deepseek": _hosted(
        "DeepSeek",
        "https://api.deepseek.com",
        "deepseek-flash",
        _NO_THINKING,
        r"api\.deepseek\.com",
    ),
    "qwen": _hosted(
        "Qwen",
        "https://dashscope.aliyuncs.com/compatible-mode/v1",
        "qwen-plus",
        {"enable_thinking": False},
        r"([\w-]+\.)?dashscope(-\w+)?\.aliyuncs\.com",
    ),
    "doubao": _hosted(
        "Doubao",
        "https://ark.cn-beijing.volces.com/api/v3",
        "",
        _NO_THINKING,
        r"ark\.[\w-]+\.(volces|bytepluses)\.com",
    ),
    "kimi": _hosted(
        "Kimi",
        "https://api.moonshot.cn/v1",
        "kimi-k2.6",
        _NO_THINKING,
        r"api\.moonshot\.(cn|ai)",
        sees_pictures=True,
    ),
    "glm": _hosted(
        "GLM",
        "https://open.bigmodel.cn/api/paas/v4",
        "glm-5.1",
        _NO_THINKING,
        r"open\.bigmodel\.cn|api\.z\.ai",
    ),
    "openai": _hosted(
        "OpenAI",
        "https://api.openai.com/v1",
        "gpt-5.5",
        _NO_REASONING,
        r"(\w+\.)?api\.openai\.com",
        sees_pictures=True,
    ),
    # Unless it is told otherwise, Ollama has this little context and cuts prompts without a word.
    "ollama": Preset(
        "Ollama", "http://127.0.0.1:11434/v1", "", _NO_REASONING, 4096, 120, found_at=".*:11434"
    ),
    "local": Preset(
        "vLLM / llama.cpp",
        "http://127.0.0.1:8080/v1",
        extra_body={"chat_template_kwargs": {"enable_thinking": False}},
        seconds=120,
    ),
}
FASTGPT = Preset(seconds=40)


def at(base_url: str) -> Preset:
    """The preset of the provider at this address, or the one for an unknown server."""
    _scheme, host, port = origin(base_url)
    known = (one for one in PRESETS.values() if re.fullmatch(one.found_at, f"{host}:{port}"))
    return next(known, Preset())
