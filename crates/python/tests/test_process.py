"""Long calls in a process that has other things to do: threads, signals, forks and memory."""

import _thread
import multiprocessing
import signal
import subprocess
import sys
import threading
from collections.abc import Callable

import numpy as np
import pytest

import life

BOARDS = np.random.default_rng(0).integers(0, 2, (200, 64, 64), np.uint8)
# These would not end for years.
ENDLESS: list[Callable[..., object]] = [
    lambda **options: life.census(10**15, seed="", **options),
    lambda **options: life.step(BOARDS, 10**15, rule="B2/S", **options),
    lambda **options: life.Pattern(BOARDS[0], rule="B2/S").run(10**15, **options),
    lambda **options: life.search((40, 40), goal="count", **options),
]


@pytest.mark.parametrize("call", ENDLESS)
def test_another_thread_runs_and_can_interrupt(call: Callable[..., object]) -> None:
    # A shell starts a background job with SIGINT ignored, and the call would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        call(threads=2)
    timer.join()


@pytest.mark.parametrize("call", ENDLESS)
def test_a_function_is_told_the_progress_and_can_stop_it(call: Callable[..., object]) -> None:
    def stop(done: float, status: str) -> None:
        raise TimeoutError(0 <= done < 1 and status != "")

    with pytest.raises(TimeoutError, match="True"):
        call(progress=stop)


def test_the_progress_line(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("life._options.SECONDS_BETWEEN_LINES", 0)
    life.census(2000, seed="", threads=1, progress=True)
    assert capsys.readouterr().err.endswith("\r100% 2,000 soups\n")


def on_threads(generations: int) -> tuple[int, int]:
    large = life.Pattern(np.tile(BOARDS[0], (32, 32)))
    batch = life.step(BOARDS, generations, threads=2)
    return int(batch.sum()), large.run(generations, threads=2).population


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_work_after_a_fork() -> None:
    expected = on_threads(500)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(on_threads, [500]).get(timeout=300) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_patterns_and_rules_leak_nothing() -> None:
    script = """
import life

def pages(numbers):
    for number in numbers:
        letters = "".join(it for bit, it in enumerate("cekainyqjrtwz") if number >> bit & 1)
        pattern = life.Pattern("glider", rule=f"B3/S234{letters}")
        (pattern | pattern.shift(9, 10**30 * (number % 2))).to_text("mc")
        pattern[1].to_numpy()
    return int(open("/proc/self/statm").read().split()[1])

before = pages(range(1000))
assert pages(range(1000, 5000)) - before < 50
"""
    subprocess.run([sys.executable, "-c", script], check=True)
