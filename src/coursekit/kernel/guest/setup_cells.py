"""Set-up cells that a stage ran once, so that the kernels forked from it need not run them."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.kernel.guest.outputs import outputs
from coursekit.kernel.guest.shell import Shell
from coursekit.kernel.protocol import Step

RandomState = tuple[Any, Any]  # of Python's and of NumPy's global random numbers


@dataclass
class _Effect:
    """What running a cell did. A fork gives each kernel its own copy of the values."""

    names: dict[str, Any]
    outputs: list[dict[str, Any]]
    random: RandomState | None  # if it seeded or drew random numbers


class SetupCells:
    """Runs each set-up cell, or repeats its effect if the stage has run it."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.given: dict[str, Any] = {}  # all that the set-up cells so far have defined
        self._effects: dict[int, _Effect] = {}

    async def run(self, step: Step) -> list[BaseException]:
        """Give the namespace what a set-up cell defines. Returns its errors."""
        namespace = self.shell.user_ns
        if effect := self._effects.get(step.slot):
            namespace.update(effect.names)
            self.given.update(effect.names)
            for output in effect.outputs:
                outputs.add(output)
            if effect.random:
                random.setstate(effect.random[0])
                np.random.set_state(effect.random[1])
            return []
        names_before, random_before = dict(namespace), _comparable(_random_state())
        errors = await self.shell.run(step.source)
        names = {
            name: value
            for name, value in namespace.items()
            if name not in self.shell.user_ns_hidden or name[0] != "_"
            if name not in names_before or names_before[name] is not value
        }
        self.given.update(names)
        state = None if _comparable(_random_state()) == random_before else _random_state()
        self._effects[step.slot] = _Effect(names, outputs.take(), state)
        for output in self._effects[step.slot].outputs:
            outputs.add(output)
        return errors

    def rewind(self) -> None:
        """In a stage: take the names away again, so that each appears when its cell is reached."""
        for name in self.given:
            self.shell.user_ns.pop(name, None)
        self.given.clear()


def _random_state() -> RandomState:
    return random.getstate(), np.random.get_state()


def _comparable(state: RandomState) -> tuple[Any, ...]:
    python, (_, key, *position) = state
    return python, key.tobytes(), position
