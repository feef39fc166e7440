from tests.window.conftest import desktop  # noqa: F401 - for pytest
