"""Where dealt rows go: into a bank, or into a table."""

import logging

import pyarrow as pa

from pipeline.bank.part_queue import PartQueue
from pipeline.bank.schema import SCHEMA
from pipeline.bank.writer import BankWriter, seed_or_new
from pipeline.generation.dealing import Deal, Dealing
from pipeline.generation.exclusions import KeptOut, kept_out_of
from pipeline.generation.recipe import Recipe
from pipeline.generation.request import BankRequest
from pipeline.generation.supply import Supply

log = logging.getLogger(__name__)


class Dealer(Dealing):
    """Fills a bank, going on from the rows that it has."""

    def __init__(
        self, request: BankRequest, writer: BankWriter, siblings: KeptOut | None = None
    ) -> None:
        self.writer, manifest = writer, writer.manifest
        writer.prepare_to_add(request.distinct)
        seed = manifest.seed if request.seed is None else request.seed
        kept_out = kept_out_of(request, writer.storage, siblings)
        super().__init__(request, manifest.variant, seed, [writer.bank], kept_out)
        for supply in self.supplies:
            self._resume(supply)
            manifest.recipes[supply.key] = supply.recipe.to_dict()
        self.matched = sum(supply.dealt for supply in self.supplies)
        self.done = sum(min(supply.dealt, supply.share) for supply in self.supplies)
        if request.counts_new_rows_only:
            self.done, self.total = 0, request.count - self.done
        self.parts = PartQueue(writer, self._assemble)

    def _resume(self, supply: Supply) -> None:
        manifest = self.writer.manifest
        recipes = {key: Recipe.from_dict(data) for key, data in manifest.recipes.items()}
        made = [rows for part in manifest.parts for rows in part.by_recipe]
        made = [rows for rows in made if supply.recipe.asks_the_same(recipes[rows.recipe])]
        ends = [rows.ranges()[-1].stop for rows in made if rows.recipe == supply.key]
        supply.resume(sum(rows.rows for rows in made), max(ends, default=0))
        others = {recipes[rows.recipe].engine for rows in made} - {supply.recipe.engine}
        if others and supply.is_open:
            log.warning(
                "%s has %s rows from engine %s. They count, and the rest come from a new recipe "
                "for engine %s.",
                self.writer.path,
                supply.recipe.band or "matching",
                max(others),
                supply.recipe.engine,
                extra={"facts": {"bank": str(self.request.out)}},
            )

    def _keep(self, deal: Deal, rows: int) -> None:
        self.parts.add(deal, rows)

    def advance(self) -> bool:
        is_finished = super().advance()
        (self.parts.close if is_finished else self.parts.save)()
        return is_finished


class TableDealer(Dealing):
    """Gathers in memory the rows that a new bank would get."""

    def __init__(self, request: BankRequest) -> None:
        kept_out = kept_out_of(request, None, None)
        super().__init__(request, request.variant, seed_or_new(request.seed), [], kept_out)
        self._deals: list[Deal] = []

    def _keep(self, deal: Deal, rows: int) -> None:
        self._deals.append(deal)

    def table(self) -> pa.Table:
        if not self._deals:
            return SCHEMA.empty_table()
        if len(self.supplies) == 1:
            return pa.concat_tables(rows for deal in self._deals for _, rows in deal.values())
        return self._assemble(self._deals).rows
