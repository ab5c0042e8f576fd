"""Checking requests and payloads against the official SDK's own models."""

import json
import subprocess
import sys
from dataclasses import asdict

# In a process of its own, because importing the SDK takes seconds and starts an event loop.
SCRIPT = """
import importlib, json, re, sys, typing
from lark_oapi.core.enum import AccessTokenType

def named(name):
    package, _, name = name.rpartition(".")
    return getattr(importlib.import_module("lark_oapi.api." + package), name)

def check(value, model):
    if typing.get_origin(model) is list:
        for each in value:
            check(each, *typing.get_args(model))
    elif hasattr(model, "_types"):
        for name, each in value.items():
            check(each, model._types[name])
    elif model is int and type(value) is str:
        assert value.isdecimal(), value  # Feishu writes its 64-bit numbers as strings.
    else:
        assert type(value) is model, (value, model)

given, used = json.load(sys.stdin), set()
for call in given["calls"]:
    for name in given["names"]:
        builder = named(name + "Request").builder()
        request = builder.build()
        pattern = re.sub(r":\\w+", "[^/]+", request.uri.removeprefix("/open-apis"))
        if request.http_method.name == call["method"] and re.fullmatch(pattern, call["path"]):
            break
    else:
        sys.exit(f"the SDK has no such request: {call}")
    assert AccessTokenType["USER" if call["user"] else "TENANT"] in request.token_types
    for key, value in call["query"].items():
        assert (key, value) in getattr(builder, key)(value).build().queries
    if call["json"]:
        check(call["json"], typing.get_type_hints(builder.request_body)["request_body"])
    used.add(name)
assert used == set(given["names"]), used
for name, values in given["payloads"].items():
    check(values, typing.List[named(name)])
"""


def check_with_sdk(calls, names, payloads):
    """`calls` make each request in `names`, such as "im.v1.GetMessage", and no other.

    `payloads` lists, by the name of a model, what the loopback Feishu gave as one.
    """
    given = {"calls": list(map(asdict, calls)), "names": names, "payloads": payloads}
    checked = subprocess.run(
        [sys.executable, "-c", SCRIPT], input=json.dumps(given), capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stderr
