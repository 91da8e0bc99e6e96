"""What a student's code prints. It stays in the runner's memory."""

import io

MAX_PRINTED = 2000


class Printed(io.StringIO):
    """Standard output, of which only the beginning is kept."""

    encoding = "utf-8"
    buffer = property(lambda _: io.BytesIO())

    def write(self, text: str) -> int:
        if (room := MAX_PRINTED - self.tell()) > 0:
            super().write(text[:room])
        return len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text

    def reconfigure(self, **_: object) -> None:
        """Scripts written for Windows consoles call this."""

    def close(self) -> None:
        """The next call still needs it."""
