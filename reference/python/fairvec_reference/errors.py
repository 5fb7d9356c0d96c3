"""The ways in which the reference refuses."""

DIVISION_BY_ZERO = "division by zero"


class InvalidInput(ValueError):
    """An input that the spec refuses; `name` is the input or param at fault."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name = name
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.name} {self.reason}"


class InvalidScheme(ValueError):
    """A definition that is ambiguous or cannot end; `where` is the path of keys to the fault."""

    def __init__(self, where: tuple[str, ...], reason: str) -> None:
        super().__init__(where, reason)
        self.where = where
        self.reason = reason

    def __str__(self) -> str:
        return f"{'.'.join(self.where)}: {self.reason}"


class Mistake(Exception):
    """A fault in a scheme's steps or in an expression. `line` counts from the first of them, and is 0 if not known."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line
        self.step = ""

    def within(self, step: str, line: int = 0) -> "Mistake":
        """Name the step, and its line if no nearer one is known."""
        self.step, self.line = step, self.line or line
        return self

    def __str__(self) -> str:
        return f"in `{self.step}`: {self.reason}" if self.step else self.reason


class Unsupported(LookupError):
    """A scheme or an op that is not known."""
