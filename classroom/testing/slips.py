"""Explain a sketch's crash."""

from classroom.running import advice
from classroom.testing.program import Program


def explain_crash(error: BaseException, program: Program) -> str:
    return advice.explain(error, program.file)
