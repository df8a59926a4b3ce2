"""No order of events exports a wrong mark: a real class, against a model of docs/marks.md.

The run is short and seeded. For a long one on new seeds, which prints what it reached:

    MARKS_RUNS=150 pytest -s tests/gradebook/test_any_order.py -k any_order_of_events
"""

import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from class_machine import ClassMachine, released_class
from coursekit.kernel.host.warm_parent import warm_parent

LONG_RUNS = int(os.environ.get("MARKS_RUNS", 0))


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Kernels are forked from one warm parent throughout, which saves a second at each grading."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(warm_parent, "stop", lambda: None)
        yield released_class(tmp_path_factory.mktemp("machine") / "class")
    warm_parent.stop()


def test_any_order_of_events_exports_the_model_s_marks(released):
    reached = Counter()
    run_state_machine_as_test(
        lambda: ClassMachine(released, reached),
        settings=settings(
            max_examples=LONG_RUNS or 6,
            stateful_step_count=40,
            derandomize=not LONG_RUNS,
            phases=[Phase.generate],
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(*(f"{count:6} {kind}" for kind, count in sorted(reached.items())), sep="\n")
    # Which states a seed reaches may shift with the code, so no single one is required.
    deep = {kind for kind, count in reached.items() if count} - {"runs", "steps", "checks"}
    assert len(deep) >= 12 and reached["final"] >= 100, reached


@pytest.fixture
def tell(released):
    """Take a class through some events, checking it after each. It starts late, with 8.5 of 10."""
    machine = ClassMachine(released)
    machine.start("late", "right", extra=0.5)

    def tell(*events):
        for name, *arguments in events:
            getattr(machine, name)(*arguments)
            machine.exports_agree()
        return machine.model.standing(machine.model.students["ada"])

    yield tell
    machine.teardown()


def test_mailed_work_keeps_its_penalty_in_any_order(tell):
    assert tell(("change_code", "ada", "neat", "plain"), ("collect_again", "ada", 1)) == (
        "final",
        8.5,
    )
    assert tell(("change_code", "ada", "half", "stamped")) == ("final", 5.5)


def test_a_rewritten_reply_awaits_the_marker_with_its_extra_credit(tell):
    assert tell(("reply_in_an_added_cell", "ada", "X")) == ("awaiting", None)
    assert tell(("hand_in_an_earlier_version", "ada", 0)) == ("final", 9.5)
    assert tell(("change_written_answer", "ada", "B"), ("mark", "ada", "why", 0, False)) == (
        "final",
        6,
    )
