"""Messages between the runner and its child. Each is sent as its length, and then its bytes."""

from typing import IO

LENGTH_BYTES = 4
STOP_FILE = "stopped.json"  # in which a child that ends itself says why
DONE = b"done"  # the last message of a job that has finished


def write(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(LENGTH_BYTES) + message)
    pipe.flush()


def read(pipe: IO[bytes]) -> bytes | None:
    """Wait for the next message. None means that the other process has ended."""
    length = int.from_bytes(pipe.read(LENGTH_BYTES))
    message = pipe.read(length)
    return message if length and len(message) == length else None
