"""`verify --repair`. Start at `steps.py`."""

from pipeline.maintenance.repair.run import RepairResult
from pipeline.maintenance.repair.steps import repair_bank

__all__ = ["RepairResult", "repair_bank"]
