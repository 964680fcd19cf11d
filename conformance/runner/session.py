"""Running cases on one engine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from conformance import protocol
from conformance.runner.compare import (
    Difference,
    brief,
    field,
    move_differences,
    near_miss,
    state_differences,
)
from conformance.runner.engine import Engine, EngineError
from conformance.suite import (
    QUESTION_FEATURES,
    STATE_KEYS,
    Accept,
    Case,
    Deadwood,
    IsMeld,
    Json,
    Legal,
    Refuse,
    RuleIds,
    Start,
    Step,
    Suite,
)
from conformance.text import printable

Outcome = Literal["passed", "failed", "error", "skipped"]


@dataclass(frozen=True, slots=True)
class Result:
    case: Case
    outcome: Outcome
    step: int | None = None
    """Where it stopped, as an index into `case.script`."""
    differences: tuple[Difference, ...] = ()
    message: str = ""
    """Why it was skipped, or what the error was, or the engine's own reason for a refusal."""
    unchecked: tuple[str, ...] = ()
    """Keys of the state that the engine left out, and kinds of question that it does not offer."""
    unproved: RuleIds = ()
    """Rules of the case that only those unchecked things would have tested."""
    error: EngineError | None = None
    engine_rule: str | None = None
    """The rule that the engine named in a refusal. It is a hint, and is never judged."""

    @property
    def is_bad(self) -> bool:
        return self.outcome in ("failed", "error")


class _Unsupported(Exception):
    pass


class Session:
    """An engine that has said hello. Making one raises `EngineError` if it does not."""

    def __init__(self, engine: Engine, variant: str, rules: Json | None = None) -> None:
        self.engine, self.variant, self.rules = engine, variant, rules
        self.misnamed: dict[str, str] = {}
        """For a key of the state that the engine leaves out, a key like it that it does send."""
        self._looked_for: set[str] = set()
        hello = self._greet()
        self.name = printable(str(hello.get("name", "the engine")), 60)
        self.version = printable(str(hello.get("version", "")), 30)
        self.features = frozenset(field(hello, "features", "reply to `hello`"))

    @staticmethod
    def of(engine: Engine, suite: Suite, as_name: str | None = None) -> Session:
        """With `as_name`, the engine is sent that name and no rules."""
        return Session(engine, as_name) if as_name else Session(engine, suite.variant, suite.rules)

    def lacks(self, case: Case) -> list[str]:
        return [feature for feature in case.features if feature not in self.features]

    def run(self, case: Case) -> Result:
        """Play a case as far as its first difference. After an error the engine is started again."""
        if lacking := self.lacks(case):
            return Result(case, "skipped", message=f"The engine does not offer `{lacking[0]}`.")
        index, seat = 0, None
        missed: dict[int, list[str]] = {}
        try:
            if not self._greeted:
                self._greet()
            for index, step in enumerate(case.script):
                if (feature := QUESTION_FEATURES.get(type(step))) and feature not in self.features:
                    missed[index] = [feature]
                    continue
                reply = self._ask(protocol.request(step, self.variant, self.rules, seat))
                differences, unchecked = self._judge(step, reply)
                if differences:
                    if index == 0:
                        self.restart()  # Perhaps it is a reply behind, and would stay so.
                    return _failure(case, index, differences, reply)
                if unchecked:
                    missed[index] = unchecked
                if isinstance(step, Start | Accept):
                    seat = step.state.get("turn")
        except _Unsupported as why:
            return Result(case, "skipped", index, message=f"The engine says it is unsupported: {why}")
        except EngineError as error:
            if error.kind != "reported":
                self.restart()
            return Result(case, "error", index, message=error.message, error=error)
        return _pass(case, missed)

    def restart(self) -> None:
        self.engine.close()
        self._greeted = False

    def _greet(self) -> Json:
        self._greeted = False
        try:
            hello = self._ask(protocol.HELLO)
        except _Unsupported as why:
            raise EngineError("reported", f"The engine answers `hello` with unsupported: {why}") from None
        if (version := field(hello, "protocol", "reply to `hello`")) != protocol.VERSION:
            raise EngineError("malformed", f"The engine speaks protocol {version}, not {protocol.VERSION}.")
        self._greeted = True
        return hello

    def _ask(self, request: Json) -> Json:
        reply = self.engine.ask(request)
        if reply.get("error") is not None and reply.get("ok") is not False:
            raise EngineError("reported", f"The engine reported an error: {_said(reply['error'])}")
        if reply.get("error") is not None:
            advice = 'A refusal is {"ok":false}, with any words under `reason`'
            raise EngineError("malformed", f"{advice}. The engine sent `error`: {_said(reply['error'])}")
        if reply.get("unsupported") is not None:
            raise _Unsupported(_said(reply["unsupported"]))
        return reply

    def _judge(self, step: Step, reply: Json) -> tuple[list[Difference], list[str]]:
        match step:
            case Accept() if field(reply, "ok"):
                return self._judge_state(step.state, field(reply, "state"))
            case Accept():
                return [Difference("ok", True, False)], []
            case Refuse():
                return _compared(reply, "ok", False), []
            case Start() if "play" in self.features:
                return self._judge_state(step.state, field(reply, "state"))
            case Legal():
                return move_differences(step.moves, field(reply, "moves")), []
            case IsMeld():
                return _compared(reply, "valid", step.valid), []
            case Deadwood():
                return _compared(reply, "points", step.points), []
        return [], []

    def _judge_state(self, expected: Json, got: Json) -> tuple[list[Difference], list[str]]:
        differences, unchecked = state_differences(expected, got, "match" in self.features)
        for key in unchecked:
            if key not in self._looked_for and key not in got:
                self._looked_for.add(key)
                if near := near_miss(key, [str(other) for other in got if other not in STATE_KEYS]):
                    self.misnamed[key] = near
        return differences, unchecked


def _compared(reply: Json, key: str, expected: object) -> list[Difference]:
    got = field(reply, key)
    return [] if got == expected else [Difference(key, expected, got)]


def _said(value: object) -> str:
    return printable(value, 300) if isinstance(value, str) else brief(value)


def _failure(case: Case, index: int, differences: list[Difference], reply: Json) -> Result:
    said = reply if reply.get("ok") is False else {}
    reason = _said(said["reason"]) if said.get("reason") else ""
    rule = _said(said["rule"]) if said.get("rule") else None
    return Result(case, "failed", index, tuple(differences), reason, engine_rule=rule)


def _pass(case: Case, missed: dict[int, list[str]]) -> Result:
    """A case in which nothing differed. If its purpose went unchecked, that is no pass."""
    if not missed:
        return Result(case, "passed")
    unchecked = tuple(dict.fromkeys(name for names in missed.values() for name in names))
    seen: set[str] = set()
    unseen: set[str] = set()
    for index, step in enumerate(case.script):
        if isinstance(step, Accept):
            seen.update(rule for rule in step.rules if not any(rule in ids for ids in step.blame.values()))
            for key, rules in step.blame.items():
                (unseen if key in missed.get(index, ()) else seen).update(rules)
        else:
            (unseen if index in missed else seen).update(step.rules)
    unproved = tuple(rule for rule in case.rules if rule in unseen - seen or _shows_only_in(rule, unchecked))
    if case.rules[0] in unproved:
        message = "What it tests shows only in what went unchecked."
        return Result(case, "skipped", message=message, unchecked=unchecked, unproved=unproved)
    return Result(case, "passed", unchecked=unchecked, unproved=unproved)


def _shows_only_in(rule: str, unchecked: tuple[str, ...]) -> bool:
    if rule.startswith("match."):
        return "winners" in unchecked and "totals" in unchecked
    return rule.startswith("score.") and "scores" in unchecked and "totals" in unchecked
