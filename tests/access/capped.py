"""Make the requests on standard input with little memory to spare, and print the answers."""

import json
import os
import re
import resource
import sys
from pathlib import Path

from app.factory import create_app

SPARE = 100 * 1024 * 1024


def main():
    client = create_app().test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {os.environ['TOKEN']}"
    client.get("/api/v1/profile")
    used = int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    resource.setrlimit(resource.RLIMIT_DATA, (used + SPARE, used + SPARE))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    answers = {}
    for name, request in json.load(sys.stdin).items():
        if file := request.pop("file", None):
            request["data"] = {"file": Path(file).open("rb")}  # noqa: SIM115 (the client closes it)
        answers[name] = client.open(**request).json
    json.dump(answers, sys.stdout)


if __name__ == "__main__":
    main()
