"""Catching a model that says it has written something. Only a card can write."""

import re

_FIRST_PERSON = re.compile(
    r"(我已经?|已经?[为帮给][你您])[为帮给你您]{0,2}"
    r"(创建|添加|安排|删除|修改|取消|设置|记下|挪|改|约|排)"
    r"|^(已(经|成功)?(创建|添加|安排|删除|修改|取消|设置)|(安排|改|加|设|约|排)好了|搞定)"
    r"|\bI(['’]ve| have)?( just| now)? (created|added|scheduled|deleted|moved|cancell?ed|booked)\b"
    r"|^(all )?(done|booked|scheduled|set)[.!,]",
    re.I | re.M,
)
_ANY_COMPLETION = re.compile(
    r"已|[好上完]了|搞定|生效"
    r"|\b(done|booked|all set|scheduled|added|confirmed|moved|saved|created)\b",
    re.I,
)


def of_a_write(text: str) -> bool:
    return bool(_FIRST_PERSON.search(text))


def could_mean_it_has_run(text: str) -> bool:
    """The stricter test, for a reply about a card that still waits."""
    return of_a_write(text) or bool(_ANY_COMPLETION.search(text))
