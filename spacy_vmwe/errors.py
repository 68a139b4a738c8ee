"""The errors that a user can fix. The command line prints each as one line."""

from os import PathLike


class VmweError(ValueError):
    """Something about the input, the model or the settings is wrong."""


class InputError(VmweError):
    """A file cannot be read as what it should be."""

    problem = ""

    @classmethod
    def at(cls, path: str | PathLike[str], line: int, problem: str) -> "InputError":
        error = cls(f"{path}:{line}: {problem}")
        error.problem = problem
        return error


class ModelError(VmweError):
    """A model is missing, damaged or from a newer release."""


class SchemeError(VmweError):
    """A text has no parse, or one of another scheme than the model learnt from."""
