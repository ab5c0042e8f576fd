"""Picture files to send, and the pictures that a model was sent."""

import base64
from io import BytesIO

from PIL import Image


def picture(size=(60, 40), colour="red", kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def inline(data):
    return base64.b64encode(data).decode()


def sizes_shown(request):
    content = request.json["messages"][1]["content"]
    parts = [] if isinstance(content, str) else content[1:]
    encoded = (part["image_url"]["url"].removeprefix("data:image/jpeg;base64,") for part in parts)
    return [Image.open(BytesIO(base64.b64decode(one))).size for one in encoded]
