"""Run a repaired notebook's steps, starting again in a fresh kernel whenever one is lost."""

import shutil
from dataclasses import dataclass, field
from typing import Any

from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import encodable
from coursekit.core.settings import MB, Settings
from coursekit.kernel.host.launch import launch
from coursekit.kernel.host.watch import Lost, Watch
from coursekit.kernel.protocol import Step
from coursekit.notebook.code import parse

MOST_RESTARTS = 100
_SHOWN = (
    "text/plain",
    "text/html",
    "text/markdown",
    "text/latex",
    "image/png",
    "image/jpeg",
    "image/svg+xml",
)


@dataclass
class Outcome:
    """How a step ended. Only ``stopped`` is the grader's word; the rest is the kernel's."""

    statement: int = 0  # where it failed or was stopped
    stopped: str = ""  # the limit that it hit
    error: str = ""
    cause: str = ""
    hint: str = ""
    facts: dict[str, str] = field(default_factory=dict)  # the `facts` of a failed check
    value: float | None = None
    outputs: list[dict[str, Any]] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.stopped and not self.error


@dataclass
class Execution:
    steps: list[Step]
    settings: Settings
    order: dict[str, Any]  # for the kernel's parent
    start: dict[str, Any]  # for the kernel
    files: dict[str, bytes]
    _stops: dict[Step, Outcome] = field(default_factory=dict)
    _tried: set[Step] = field(default_factory=set)
    _spent: float = 0

    def run(self) -> dict[tuple[int, str], Outcome]:
        """Outcomes by cell and kind. A hidden part runs only if its visible part passed."""
        for _ in range(MOST_RESTARTS + 1):
            with launch(self.order, self.files) as kernel:
                try:
                    return self._attempt(Watch(kernel, self.settings))
                except Lost:
                    continue
        raise Ungradable(f"its code ended or crashed Python more than {MOST_RESTARTS} times")

    def _attempt(self, watch: Watch) -> dict[tuple[int, str], Outcome]:
        watch.tell(self.start | {"output_room": int(self.settings.output_mb * MB)})
        outcomes: dict[tuple[int, str], Outcome] = {}
        for step in self.steps:
            if step.kind != "hidden" or outcomes[step.cell, "visible"].passed:
                outcomes[step.cell, step.kind] = self._step(watch, step)
        return outcomes

    def _step(self, watch: Watch, step: Step) -> Outcome:
        limit = self.settings.notebook_seconds
        # Hidden parts run last. They get time of their own, or a slow end would cost all marks.
        if step not in self._tried and self._spent > limit * (2 if step.kind == "hidden" else 1):
            late = Outcome(stopped=f"was not run: the notebook had used its {limit:g} s")
            return self._stops.setdefault(step, late)
        if self._spent > 3 * limit:
            raise Ungradable(f"repeating its cells after crashes took more than {3 * limit:g} s")
        self._tried.add(step)
        earlier = self._stops.get(step)
        try:
            report = watch.run(step, earlier.statement if earlier else None)
        except Lost as cause:
            self._stop(step, watch, str(cause))
            raise
        finally:
            self._spent += watch.seconds
        if watch.timed_out:
            self._stop(step, watch, watch.too_slow)
        outcome = _outcome(report, max(0, watch.statement))
        if outcome.error and shutil.disk_usage(watch.kernel.scratch).free < MB:
            # The failure may be the disk's, and then the mark would be wrong.
            raise CourseError("The disk of the temporary folder is full. Make room and run again.")
        if stop := self._stops.get(step):
            outputs = [output for output in outcome.outputs if output["output_type"] != "error"]
            return Outcome(stop.statement, stop.stopped, outputs=outputs)
        if step.kind in ("visible", "hidden") and outcome.passed:
            statements = len(getattr(parse(step.source), "body", []))
            if watch.statement < statements - 1:
                outcome.stopped = "did not run to its end"
        return outcome

    def _stop(self, step: Step, watch: Watch, cause: str) -> None:
        """From now on, run this step only as far as the statement that it was stopped in."""
        self._stops[step] = Outcome(max(0, watch.statement), cause)


def _outcome(report: dict[str, Any], reached: int) -> Outcome:
    statement, value, outputs = map(report.get, ("statement", "value", "outputs"))
    facts = report.get("facts")
    return Outcome(
        statement=statement if isinstance(statement, int) else reached,
        error=_text(report.get("error", "")),
        cause=_text(report.get("cause", "")),
        hint=_text(report.get("hint", "")),
        facts={_text(k): _text(v) for k, v in facts.items()} if isinstance(facts, dict) else {},
        value=value if isinstance(value, int | float) else None,
        outputs=[_output(item) for item in _items(outputs) if isinstance(item, dict)],
    )


def _output(item: dict[str, Any]) -> dict[str, Any]:
    """A valid notebook output, whatever the kernel sent."""
    if item.get("output_type") == "stream":
        name = "stderr" if item.get("name") == "stderr" else "stdout"
        return {"output_type": "stream", "name": name, "text": _text(item.get("text"))}
    if item.get("output_type") == "error":
        lines = list(map(_text, _items(item.get("traceback"))))
        return error_output(_text(item.get("ename")), _text(item.get("evalue")), lines)
    data = item["data"] if isinstance(item.get("data"), dict) else {}
    shown = {kind: _text(data[kind]) for kind in _SHOWN if kind in data}
    return {"output_type": "display_data", "data": shown, "metadata": {}}


def error_output(name: str, message: str, lines: list[str]) -> dict[str, Any]:
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": lines}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: Any) -> str:
    return encodable(str(value))
