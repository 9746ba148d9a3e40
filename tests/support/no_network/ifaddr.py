"""Stands in for ifaddr in the programs that tests start. They then listen only on 127.0.0.1."""

from types import SimpleNamespace

IP = SimpleNamespace


def get_adapters():
    return []
