"""The one place that touches a bank's files, in a folder or in an object store."""

from pipeline.bank.location import Location, Url
from pipeline.bank.storage.base import (
    DAMAGED,
    MANIFEST,
    PAGES,
    PUZZLES,
    REPORT,
    STAGING,
    STATS,
    Storage,
)
from pipeline.bank.storage.folder import Folder
from pipeline.bank.storage.output import checking, refuse_a_bank_s_own, staging, unwritable

__all__ = [
    "DAMAGED",
    "MANIFEST",
    "PAGES",
    "PUZZLES",
    "REPORT",
    "STAGING",
    "STATS",
    "Storage",
    "checking",
    "refuse_a_bank_s_own",
    "staging",
    "storage_at",
    "unwritable",
]


def storage_at(place: Location) -> Storage:
    if not isinstance(place, Url):
        return Folder(place)
    from pipeline.bank.storage.bucket import Bucket  # Loads obstore.

    return Bucket(place)
