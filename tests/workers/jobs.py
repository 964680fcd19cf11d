"""Work for the workers. It stands in a module of its own so that another process can import it."""

import os
import sys
import time
from pathlib import Path

from conformance.runner.engine import ProcessEngine
from rummy_dsl.errors import RummyError


def slow_start(number):
    time.sleep(0.3 if number == 0 else 0)
    return number * number


def die_once(folder, number):
    """Notes each run of each batch, and ends its process the first time that it meets batch 3."""
    log = Path(folder) / str(number)
    first_time = not log.exists()
    with log.open("a", encoding="utf-8") as runs:
        runs.write("x")
    if number == 3 and first_time:
        os._exit(1)
    return number


def always_die(number):
    os._exit(1)


class Awkward(RummyError):
    def __init__(self, rule, reason):
        super().__init__(f"{rule}: {reason}")


def refuse_two(number):
    if number == 2:
        raise Awkward("some.rule", "no twos")
    return number


def nap(seconds):
    time.sleep(seconds)
    return os.getpid()


def hang_an_engine(folder, number):
    """Batch 0 ends once batch 1 is waiting on an engine, and gives that engine's process id."""
    note = Path(folder) / "pid"
    if number == 1:
        code = "import os, sys, time; open(sys.argv[1], 'w').write(f'{os.getpid()} '); time.sleep(60)"
        with ProcessEngine([sys.executable, "-c", code, str(note)], 60) as engine:
            engine.ask({"op": "hello"})
    while not (note.exists() and note.read_text().endswith(" ")):
        time.sleep(0.05)
    return int(note.read_text())
