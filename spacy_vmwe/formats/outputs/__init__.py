"""The one owner of writing. An output appears whole or not at all, and replaces nobody's work."""

from .atomic import workspace
from .checks import check_file, check_inputs, check_name, check_outputs
from .folders import check_folder, replacing_folder, update_folder
from .single import replacing, writing
from .streams import is_stream

__all__ = [
    "check_file",
    "check_folder",
    "check_inputs",
    "check_name",
    "check_outputs",
    "is_stream",
    "replacing",
    "replacing_folder",
    "update_folder",
    "workspace",
    "writing",
]
