"""Settings for every test."""

from hypothesis import HealthCheck, settings

# The same examples on every run, however slow or busy the computer is.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
