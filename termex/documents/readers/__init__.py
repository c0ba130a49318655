"""One module per format, each with a function `read(data: bytes) -> list[Block]`."""
