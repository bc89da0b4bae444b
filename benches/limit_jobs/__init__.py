"""Jobs that are past a limit, by topic. Each topic makes its jobs one by one, to keep the process small."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

PACKET = Path(__file__).resolve().parent.parent / "limits"
FORMAT_2 = {"rulepress.toml": "format = 2"}


class Job(NamedTuple):
    name: str
    words: str
    """What the refusal must say. Commas are left out of it first."""
    files: Mapping[str, str | bytes] | None = None
    """The packet that it runs in, if that is not `PACKET`."""
    command: str = "check"
    status: int = 1


def block(kind: str, body: str) -> str:
    return f"```{{{kind}}}\n{body}\n```\n"
