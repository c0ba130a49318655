"""A mailbox, as one document."""

import io

from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.mailboxes import messages_in


def read(data: bytes) -> list[BlockOrFile]:
    messages = enumerate(messages_in(io.BytesIO(data)), 1)
    return [Embedded.of(f"message {number}.eml", message) for number, message in messages]
