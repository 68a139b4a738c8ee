"""Cut a corpus into shards, and run one job on each: here, in processes or on a Dask cluster."""

from .cutting import Source
from .job import Job
from .parts import Docs, Part, Rows, Shard, Texts
from .runner import Runner

__all__ = ["Docs", "Job", "Part", "Rows", "Runner", "Shard", "Source", "Texts"]
