"""What a fault model is made of: a fault has forms, and a form patches parts of the reference engine."""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple, NoReturn

from fairvec_reference import Engine

Trigger = Literal[
    "rounds", "commit", "seeds", "nonces", "repeats", "edges", "rejections", "rules", "stakes", "refusals", "claims"
]
"""The kind of request that sets a fault off."""


class Hangs(Exception):
    """Raised where the modelled engine would loop for ever."""


class Accepts(Exception):
    """Raised where the modelled engine would go on with an invalid input, to no answer that can be foreseen."""


class MayAcceptOrThrow(Exception):
    """An engine that checks too little, and throws on some invalid inputs, may do either with this one."""


class MayThrow(Exception):
    """Raised where the modelled engine throws on some invalid inputs, though it may refuse this one."""


class Patch(NamedTuple):
    """An attribute of one part of an engine, and how to make the wrong one from the right one."""

    owner: object
    name: str
    replace: Callable[[Any], Any]


class Chosen(NamedTuple):
    """The number that a form has in the place of the `right` one, and how to make its model with any other."""

    number: int | Fraction
    right: int | Fraction
    model: Callable[[Fraction], "Model"]


class Form(NamedTuple):
    """One natural way to make a mistake."""

    name: str
    patches: tuple[Patch, ...]
    beyond_round: str = ""
    """Why no round can show it, if the scheme file alone says so."""
    chance: float | None = None
    """For a rare form, the chance that one digest of a round sets it off."""
    memory: dict[Any, Any] | None = None
    """What it keeps from one request to the next."""
    shares: tuple[str, ...] = ()
    """The inputs that two requests must share for the first to change the answer to the second."""
    garbles: list[bool] | None = None
    """Appended to whenever it acts, if each engine with this form would give a wrong answer of its own."""
    says: str = ""
    """A sentence that is more exact than the fault's cause."""
    step: str = ""
    """The step, constant or function of a scheme's steps in which it lies."""
    node: ast.AST | None = None
    cell: tuple[Any, ...] = ()
    """What a mutant changes: a node of the steps, or a table's cell, as the table's name and the keys to it."""
    rarity: float = 0
    """0 for a form that the vectors must catch; more for one that is made up to fit an answer, the more far-fetched."""
    solved: int = 0
    """How many of its numbers were solved for from the engine's answers."""
    chosen: Chosen | None = None
    digits: int = 0
    """About how many significant digits it keeps, if it allows any answer that is right in those."""


Forms = Iterator[Form]


class Need(NamedTuple):
    """What a scheme must have for a fault to apply, and what to say of one that lacks it."""

    holds: Callable[[Engine], object]
    otherwise: str


def _no_forms(engine: Engine) -> Forms:
    """Stand for the forms of a fault whose models its game makes itself."""
    return iter(())


class Fault(NamedTuple):
    """A mistake, its one-line cause and fix, and the forms that it takes in a given fresh engine."""

    id: str
    cause: str
    fix: str
    rule: str
    """A page of docs/spec and its anchor."""
    trigger: Trigger
    needs: tuple[Need, ...] = ()
    forms: Callable[[Engine], Forms] = _no_forms

    def lacking(self, engine: Engine) -> str:
        """Say why the fault does not apply to a scheme, or nothing."""
        return next((need.otherwise for need in self.needs if not need.holds(engine)), "")


@dataclass(frozen=True, eq=False)
class Model:
    """One form of one fault, made for one engine. Models are fitted in the order of their ranks."""

    fault: Fault
    form: Form
    rank: float = float("inf")

    @property
    def label(self) -> str:
        """The fault's id, and the form's name if it has one."""
        return f"{self.fault.id} ({self.form.name})" if self.form.name else self.fault.id

    @property
    def sentence(self) -> str:
        """What an engine with this model does."""
        name, cause = self.form.name, self.fault.cause
        return self.form.says or (f"{cause.removesuffix('.')} ({name})." if name not in cause else cause)


Models = tuple[Model, ...]
Describe = Callable[[Callable[[Engine], Forms]], Fault]


def faults_of(page: str, *shared: Need) -> Callable[..., Describe]:
    """Give the decorator that makes a generator of forms a fault. Its name is the id, and its docstring the cause."""

    def fault(fix: str, trigger: Trigger, *needs: Need, rule: str = page) -> Describe:
        return lambda forms: Fault(
            forms.__name__.replace("_", "-"), forms.__doc__ or "", fix, rule, trigger, shared + needs, forms
        )

    return fault


def faults_in(names: Mapping[str, object]) -> tuple[Fault, ...]:
    """List the faults among a module's names."""
    return tuple(value for value in names.values() if isinstance(value, Fault) and value.forms is not _no_forms)


def form(name: str, *patches: Patch, **facts: Any) -> Form:
    """Name a patch, with any others that must go with it."""
    return Form(name, patches, **facts)


def wrap(method: Any, wrong: Callable[..., Any]) -> Patch:
    """Replace a bound method by a function that is given the right method, then the arguments."""
    return Patch(method.__self__, method.__name__, lambda right: partial(wrong, right))


def instead(method: Any, wrong: Callable[..., Any]) -> Patch:
    """Replace a bound method outright."""
    return Patch(method.__self__, method.__name__, lambda right: wrong)


def after(method: Any, change: Callable[[Any], Any]) -> Patch:
    """Change what a method returns."""
    return wrap(method, lambda right, *given: change(right(*given)))


def before(method: Any, change: Callable[[Any], Any]) -> Patch:
    """Change a method's first argument."""
    return wrap(method, lambda right, first, *rest: right(change(first), *rest))


def constant(owner: object, name: str, value: object) -> Patch:
    """Give a part a wrong constant."""
    return Patch(owner, name, lambda right: value)


def during(method: Any, owner: object, name: str, value: object) -> Patch:
    """Give a part a wrong constant for the length of one call only."""

    def wrong(right: Callable[..., Any], *given: Any) -> Any:
        kept = getattr(owner, name)
        setattr(owner, name, value)
        try:
            return right(*given)
        finally:
            setattr(owner, name, kept)

    return wrap(method, wrong)


def throw(*given: object) -> NoReturn:
    """Fail as an engine does on an exception that it did not expect."""
    raise ArithmeticError
