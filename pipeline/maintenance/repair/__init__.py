"""`verify --repair`. Start at `mending.py`."""

from pipeline.maintenance.repair.mending import repair_bank
from pipeline.maintenance.repair.workshop import Repair

__all__ = ["Repair", "repair_bank"]
