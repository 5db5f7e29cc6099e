"""The engine configurations that a match compares."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass

from executables import UserError, read_output

ANY_KRK_FEN = "8/8/8/4k3/8/8/8/R3K3"


@dataclass(frozen=True)
class EngineConfig:
    """A strategy, and optionally a list that replaces the strategy's own."""

    strategy: str
    rules: str | None = None

    def __str__(self) -> str:
        return f"{self.strategy}: {self.rules}" if self.rules else self.strategy

    def to_runner_options(self) -> list[str]:
        return [f"option.Strategy={self.strategy}", *([f"option.Rules={self.rules}"] if self.rules else [])]

    def to_arguments(self) -> list[str]:
        return [f"--strategy={self.strategy}", *([f"--rules={self.rules}"] if self.rules else [])]


def normalize_strategy(engine: str, requested: str | None) -> str:
    """Returns the engine's spelling of `requested`, or its default strategy for None."""
    handshake = read_output(engine, stdin_text="uci\n")
    option = re.search(r"option name Strategy type combo default (\w+)(.*)", handshake)
    if not option:
        raise UserError(f"the engine {engine!r} is not Ajedrecista")
    if requested is None:
        return option[1]
    names: list[str] = re.findall(r"var (\w+)", option[2])
    for name in names:
        if name.lower() == requested.lower():
            return name
    raise UserError(f"--strategy takes {' or '.join(names)}, not {requested!r}")


def normalize_rules(engine: str, requested: str) -> str:
    """Returns the engine's spelling of the list `requested`."""
    try:
        explanation = json.loads(read_output(engine, "explain", "--json", f"--rules={requested}", ANY_KRK_FEN))
    except UserError as error:
        raise UserError(f"--rules: {error}") from None
    if not explanation["rules"]:
        raise UserError(f"--rules: {requested!r} names no rule")
    return str(explanation["rules"])


def create_configs(engine: str, strategies: list[str], lists: list[str]) -> list[EngineConfig]:
    """Returns a config per strategy, and one per list under the first strategy.

    A single strategy that is given with lists gets no config of its own.
    """
    names = [normalize_strategy(engine, name) for name in strategies] or [normalize_strategy(engine, None)]
    if lists and names[0] == "Perfect":
        raise UserError("--rules are played under the first --strategy, and Perfect plays no list")
    list_configs = [EngineConfig(names[0], normalize_rules(engine, rules)) for rules in lists]
    strategy_configs = [] if list_configs and len(names) == 1 else [EngineConfig(name) for name in names]
    return list(dict.fromkeys(strategy_configs + list_configs))


def query_list_win_rate(engine: str, config: EngineConfig) -> float | None:
    """Returns the fraction of all positions from which the list of `config` forces mate, or None if it has no list."""
    if config.strategy == "Perfect":
        return None
    counts = json.loads(read_output(engine, "explain", "--json", *config.to_arguments(), ANY_KRK_FEN))["list_mates"]
    return float(counts["won"] / counts["of"])
