"""Rows are dealt to the bands in turn, easiest first, so their order is fixed."""

import logging
from abc import abstractmethod

import numpy as np
import pyarrow as pa

from pipeline.bank import Bank
from pipeline.bank.keys import are_first, keys_in, keys_of
from pipeline.bank.part_queue import Assembled
from pipeline.bank.records import RecipeRows, in_turn
from pipeline.execution.coordinator import Job, JobSource, Workload
from pipeline.execution.executor import Capacity
from pipeline.generation.exclusions import KeptOut
from pipeline.generation.request import BankRequest
from pipeline.generation.shortfall import explain_shortfall, warn_of_running_out
from pipeline.generation.supply import Supply
from pipeline.sudoku.variant import Variant

Deal = dict[Supply, tuple[int, pa.Table]]  # For each player, its first turn and its rows.

log = logging.getLogger(__name__)


class Dealing(JobSource):
    """Deals the rows of a request, wherever they go."""

    def __init__(
        self, request: BankRequest, variant: Variant, seed: int, own: list[Bank], kept_out: KeptOut
    ) -> None:
        self.request, self.seed = request, seed
        self._stored = keys_in(own, request.distinct)
        grids = None
        if request.sample:
            if request.sample.warning:
                log.warning(
                    "%s: %s",
                    request.out,
                    request.sample.warning,
                    extra={"facts": {"bank": str(request.out)}},
                )
            self._stored.add_new(keys_of(request.sample.rows, request.distinct))
            grids = request.sample.rows["solution"].combine_chunks()
        self.supplies = [
            Supply(
                variant,
                recipe,
                share,
                self._stored,
                request.distinct,
                grids,
                request.patience,
                kept_out.puzzles,
            )
            for recipe, share in request.shares(self.seed)
        ]
        for supply in self.supplies:
            # An excluded bank of the same seed holds what those attempts would give.
            supply.resume(0, kept_out.attempts[supply.key])
        self.label, self.total = str(request.out), request.count
        self._running_out: set[Supply] = set()

    @abstractmethod
    def _keep(self, deal: Deal, rows: int) -> None: ...

    def shortfalls(self) -> list[str]:
        return [explain_shortfall(self.request, each) for each in self.supplies if each.gave_up]

    def workload(self) -> Workload:
        """Each band's rows at its own cost: an extreme one may be worth a thousand easy ones."""
        lefts = [left for supply in self.supplies if (left := supply.seconds_left) is not None]
        return Workload(self.spent, sum(lefts) if len(lefts) == len(self.supplies) else None)

    def next_job(self, capacity: Capacity) -> Job | None:
        supplies = [supply for supply in self.supplies if supply.is_open]
        for supply in supplies:
            if job := supply.verify_job():
                return job
        # Rows can be dealt only as fast as the band that is furthest behind makes them.
        for supply in sorted(supplies, key=lambda supply: supply.expected):
            if job := supply.generate_job(capacity):
                return job
        return None

    def advance(self) -> bool:
        while self._deal():
            pass
        for supply in self.supplies:
            if supply.is_open and supply.is_running_out and supply not in self._running_out:
                self._running_out.add(supply)
                log.warning("%s", warn_of_running_out(self.request, supply))
        return not any(supply.is_open for supply in self.supplies)

    def _deal(self) -> bool:
        """Deal as many whole turns as can be. Returns whether it is worth trying again."""
        supplies = [supply for supply in self.supplies if supply.is_open]
        turn = min((supply.dealt for supply in supplies), default=0)
        players = [supply for supply in supplies if supply.dealt == turn]
        offers = []
        for supply in players:
            offers.append(supply.offer())
            if not len(offers[-1]):
                return supply.gave_up
        if not players:
            return False
        leads = [supply.dealt - turn for supply in supplies if supply.dealt > turn]
        turns = min([*map(len, offers), *leads])
        keys = np.stack([offer[:turns] for offer in offers], axis=1)
        # Two bands may offer the same puzzle. Whichever comes first has it, so stop short of that.
        if not (fresh := are_first(keys.ravel())).all():
            turns = int(fresh.argmin()) // len(players)
            keys = keys[:turns] if turns else keys[:1, :1]
        self._stored.add(keys.ravel())
        # A deal is stored in one step, so an interrupt never leaves half of one.
        deal = {player: (turn, player.take(len(keys))) for player in players[: keys.shape[1]]}
        self._keep(deal, keys.size)
        self.done += keys.size
        return True

    def _assemble(self, deals: list[Deal]) -> Assembled:
        by_recipe, tables = [], []
        for supply in self.supplies:
            if dealt := [deal[supply] for deal in deals if supply in deal]:
                tables.append(pa.concat_tables(rows for _, rows in dealt))
                by_recipe.append(
                    RecipeRows.of(supply.key, dealt[0][0], tables[-1]["attempt"].to_numpy())
                )
        return Assembled(in_turn(by_recipe, tables), by_recipe)
