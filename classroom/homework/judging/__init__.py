"""Run a task's checks on one answer. asking.py starts a child process, where the rest runs."""
