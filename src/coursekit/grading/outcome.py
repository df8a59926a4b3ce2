"""How a step ended, as the grader keeps it. Whatever a kernel sent, these values are valid."""

from dataclasses import dataclass, field
from typing import Any

from coursekit.core.files import encodable
from coursekit.kernel.protocol import SURROUNDINGS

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
    """How a step ended. ``stopped`` is the grader's word, and the rest is the kernel's."""

    statement: int = 0  # where it failed or was stopped
    stopped: str = ""  # the limit that it hit
    error: str = ""  # the name of the exception
    cause: str = ""  # the name of the exception behind that one
    facts: dict[str, str] = field(default_factory=dict)  # the `facts` of a failed check
    # Why a failure may be the grader's doing: a key of SURROUNDINGS, "limit" or "two runs".
    surroundings: str = ""
    value: float | None = None  # the number that a test ended on
    outputs: list[dict[str, Any]] = field(default_factory=list)
    # Set for a failure that only the run with the hidden tests had. Its facts may hold a hidden
    # input, and so may these outputs, which are for the marker alone.
    private_outputs: list[dict[str, Any]] | None = None

    @property
    def passed(self) -> bool:
        """Whether the step ran to its end."""
        return not self.stopped and not self.error

    @property
    def printed_lines(self) -> list[str]:
        """The lines of text that the step printed."""
        return "".join(output.get("text", "") for output in self.outputs).splitlines()


# By the cell's place in the repaired notebook, and the kind of step.
Outcomes = dict[tuple[int, str], Outcome]


def read_report(report: dict[str, Any], statement: int) -> Outcome:
    """The outcome in a kernel's report on a step, which ended in ``statement``."""
    facts, value = report.get("facts"), report.get("value")
    surroundings = _text(report.get("surroundings"))
    return Outcome(
        statement=statement,
        error=_text(report.get("error", "")),
        cause=_text(report.get("cause", "")),
        facts={_text(k): _text(v) for k, v in facts.items()} if isinstance(facts, dict) else {},
        surroundings=surroundings if surroundings in SURROUNDINGS else "",
        value=value if isinstance(value, int | float) else None,
        outputs=[_output(item) for item in _items(report.get("outputs")) if isinstance(item, dict)],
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
    output: dict[str, Any] = {"output_type": "display_data", "data": shown, "metadata": {}}
    if item.get("output_type") == "execute_result":
        output |= {"output_type": "execute_result", "execution_count": None}
    return output


def error_output(name: str, message: str, lines: list[str]) -> dict[str, Any]:
    """A notebook output that shows an error."""
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": lines}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: Any) -> str:
    return encodable(str(value))
