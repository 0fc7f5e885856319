"""Reading the fields of a binary file in order. Every failure is a ValueError."""

from struct import Struct

CUT_SHORT = "it is cut short"


class ByteReader:
    def __init__(self, data: bytes, place: int = 0) -> None:
        self.data = data
        self.place = place

    def take(self, length: int) -> bytes:
        start = self.place
        self.place += length
        if self.place > len(self.data):
            raise ValueError(CUT_SHORT)
        return self.data[start : self.place]

    def number(self, length: int) -> int:
        """Unsigned, high byte first."""
        return int.from_bytes(self.take(length), "big")

    def byte(self) -> int:
        return self.take(1)[0]

    def fields(self, shape: Struct) -> tuple[int, ...]:
        return shape.unpack(self.take(shape.size))

    def skip_texts(self, count: int) -> None:
        """Each ends with a zero byte."""
        for _ in range(count):
            self.place = self.data.find(0, self.place) + 1
            if not self.place:
                raise ValueError(CUT_SHORT)
