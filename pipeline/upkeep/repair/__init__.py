"""`verify --repair`. Start at `mending.py`."""

from pipeline.upkeep.repair.mending import repair_bank
from pipeline.upkeep.repair.workshop import Repair

__all__ = ["Repair", "repair_bank"]
