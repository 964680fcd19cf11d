"""Engines that misbehave as processes."""

import os
import sys
import time
from pathlib import Path

import pytest

from conformance.runner import child
from conformance.runner.engine import EngineError, ProcessEngine, join_command, split_command
from conformance.runner.pipes import ThreadedPipes
from rummy_dsl.errors import RummyError

HELLO = {"op": "hello"}


@pytest.fixture(autouse=True, params=["this system's", pytest.param("threaded", marks=pytest.mark.slow)])
def pipes(request, monkeypatch):
    if request.param == "threaded":
        monkeypatch.setattr(child, "Pipes", ThreadedPipes)


def engine(program, timeout=20.0, transcript=None):
    program = f"import os, subprocess, sys, time\nout = sys.stdout.buffer\n{program}"
    return ProcessEngine([sys.executable, "-S", "-E", "-c", program], timeout, transcript)


def error_of(program, timeout=20.0, request=HELLO):
    with engine(program, timeout) as running, pytest.raises(EngineError) as caught:
        running.ask(request)
    return caught.value


@pytest.mark.parametrize(
    ("program", "kind", "told"),
    [
        ("input(); sys.exit(3)", "crash", "exited with status 3 without answering"),
        ("input(); out.write(b'{\"ok\": tr')", "crash", "in the middle of a reply"),
        ("input(); 1 / 0", "crash", "| ZeroDivisionError"),
        ("input(); os.close(1); time.sleep(60)", "crash", "closed its output"),
        ("input(); print({'ok': True})", "garbled", "is not JSON: {'ok': True}"),
        ("input(); print('{\\n}')", "garbled", "do not indent"),
        ('input(); out.write(b\'{"a": "\\xff"}\\n\')', "garbled", "not UTF-8"),
        ("input(); print('{\"a\":' * 50_000)", "garbled", "is not JSON"),
        ("input(); out.write(b'{')\nwhile True: out.write(b' ' * 9999)", "garbled", "longer than the limit"),
        ("input(); print('{\\x1b[2J')", "garbled", "{\\x1b[2J"),
    ],
)
def test_a_broken_reply_is_an_error_that_says_how(program, kind, told):
    error = error_of(program)
    assert error.kind == kind and told in str(error)


@pytest.mark.parametrize(
    ("program", "told"),
    [
        ("time.sleep(60)", "no answer in 1 s."),
        ("for line in sys.stdin: print('{}')", "does not flush"),
        ("for line in sys.stdin: print('{}', end='', flush=True)", "no newline"),
        ("while True: print('noise' * 999)", "count as its log"),
        ("while True: sys.stderr.write('noise' * 999)", "noise"),
    ],
)
def test_silence_times_out_with_a_likely_cause(program, told):
    error = error_of(program, timeout=1)
    assert error.kind == "timeout" and told in str(error) and len(str(error)) < 4000


def test_an_engine_that_never_reads_cannot_block_the_runner():
    assert error_of("time.sleep(60)", 0.3, {"op": "x" * 3_000_000}).kind == "timeout"


def test_a_long_request_arrives_whole():
    with engine("print('{\"length\": %d}' % len(input()))") as running:
        assert running.ask({"op": "x" * 500_000}) == {"length": 500_009}


def test_logs_of_any_size_or_bytes_are_not_judged():
    program = (
        "for line in sys.stdin:\n"
        "    sys.stderr.buffer.write(b'\\xff' * 3_000_000); out.write(b'\\xfe' + b'{' * 3_000_000 + b'\\n')\n"
        "    out.write(b'\\xef\\xbb\\xbf{\"ok\": true}\\r\\n'); out.flush()"
    )
    with engine(program) as running:
        assert [running.ask(HELLO), running.ask(HELLO)] == [{"ok": True}] * 2


def test_it_starts_again_after_a_crash_and_keeps_a_transcript():
    lines = []
    with engine("input(); print('dealing'); print('{}')", transcript=lines.append) as running:
        assert running.ask(HELLO) == {}
        with pytest.raises(EngineError):
            running.ask(HELLO)
        assert running.ask(HELLO) == {}
    assert lines[:3] == ['> {"op":"hello"}', "# dealing", "< {}"]


def has_ended(pid):
    for _ in range(100):
        try:
            if Path(f"/proc/{pid}/stat").read_text(encoding="ascii").split()[2] == "Z":
                return True
        except OSError:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.skipif(not os.path.exists("/proc/self/task"), reason="needs Linux's list of processes")
@pytest.mark.parametrize(("own_session", "then"), [(False, "sys.exit(1)"), (False, "input()"), (True, "input()")])
def test_no_child_is_left_running(own_session, then):
    program = (
        f"child = subprocess.Popen(['sleep', '60'], start_new_session={own_session})\n"
        f"input(); print('{{\"pid\": %d}}' % child.pid, flush=True); {then}"
    )
    with engine(program) as running:
        pid = running.ask(HELLO)["pid"]
        if "exit" in then:
            with pytest.raises(EngineError, match="exited with status 1"):
                running.ask(HELLO)
    assert has_ended(pid)


def test_a_command_that_is_not_there_says_so():
    with pytest.raises(EngineError, match="Cannot start the engine 'no-such-engine'"):
        ProcessEngine("no-such-engine --fast").ask(HELLO)


@pytest.mark.parametrize("windows", [False, True])
def test_a_command_that_the_kit_prints_is_one_that_it_reads(windows):
    words = ["python", "José's engine/adapter.py"]
    assert split_command(join_command(words, windows), windows) == words


def test_a_command_is_split_without_a_shell():
    assert split_command("node 'my engine.js' $HOME #1", windows=False) == ["node", "my engine.js", "$HOME", "#1"]
    assert split_command(r'"C:\Program Files\py.exe" o' "'" r"neil\e.py", windows=True) == [
        r"C:\Program Files\py.exe",
        r"o'neil\e.py",
    ]
    for command in ("", "node 'x"):
        with pytest.raises(RummyError):
            split_command(command, windows=False)
