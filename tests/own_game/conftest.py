from tests.compiling import compile_once  # noqa: F401
