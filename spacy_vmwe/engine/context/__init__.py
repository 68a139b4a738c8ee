"""Second opinions on judged candidates, from what their sentences mean."""

from .encoder import DEFAULT_ENCODER, EncoderRecord, check_installed
from .head import Head
from .readings import Readings

__all__ = ["DEFAULT_ENCODER", "EncoderRecord", "Head", "Readings", "check_installed"]
