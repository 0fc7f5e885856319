"""Counting things in a message."""


def plural(count: int, noun: str) -> str:
    return f"{count} {noun_for(count, noun)}"


def noun_for(count: int, noun: str) -> str:
    if count == 1:
        return noun
    return f"{noun}es" if noun.endswith("s") else f"{noun}s"
