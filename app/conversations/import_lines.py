"""What each kind of chat file is read into."""

from dataclasses import dataclass

ASSISTANT_NAMES = {"canmou", "参谋", "assistant"}
ASSISTANT_ROLES = ASSISTANT_NAMES | {"bot", "ai", "model", "助手", "机器人"}


@dataclass(slots=True)
class Line:
    """One message, as its file wrote it. What the file leaves out is empty."""

    number: int
    text: str = ""
    sender: str = ""
    time: str = ""
    id: str = ""
    role: str = ""
    problem: str = ""
    """Why it cannot be read."""

    @property
    def is_assistants(self) -> bool:
        return self.role.lower() in ASSISTANT_ROLES or self.sender.lower() in ASSISTANT_NAMES
