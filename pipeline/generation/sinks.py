"""Where a request's rows go: into a bank, or into a table in memory."""

import logging

import pyarrow as pa

from pipeline.bank.part_queue import PartQueue
from pipeline.bank.schema import SCHEMA
from pipeline.bank.writer import BankWriter, seed_or_new
from pipeline.generation.exclusions import KeptOut, kept_out_of
from pipeline.generation.interleaver import Interleaver, Round
from pipeline.generation.recipe import Recipe
from pipeline.generation.request import BankRequest
from pipeline.generation.stream import RecipeStream

log = logging.getLogger(__name__)


class BankSink(Interleaver):
    """Fills a bank, going on from the rows that it has."""

    def __init__(
        self, request: BankRequest, writer: BankWriter, siblings: KeptOut | None = None
    ) -> None:
        self.writer, manifest = writer, writer.manifest
        writer.prepare_to_add(request.distinct)
        seed = manifest.seed if request.seed is None else request.seed
        kept_out = kept_out_of(request, writer.storage, siblings)
        super().__init__(request, manifest.variant, seed, [writer.bank], kept_out)
        for stream in self.streams:
            self._resume(stream)
            manifest.recipes[stream.key] = stream.recipe.to_dict()
        self.matched = sum(stream.taken for stream in self.streams)
        self.done = sum(min(stream.taken, stream.share) for stream in self.streams)
        if request.counts_new_rows_only:
            self.done, self.total = 0, request.count - self.done
        self.parts = PartQueue(writer, self._assemble)

    def _resume(self, stream: RecipeStream) -> None:
        manifest = self.writer.manifest
        recipes = {key: Recipe.from_dict(data) for key, data in manifest.recipes.items()}
        made = [rows for part in manifest.parts for rows in part.by_recipe]
        made = [rows for rows in made if stream.recipe.asks_the_same(recipes[rows.recipe])]
        ends = [rows.ranges()[-1].stop for rows in made if rows.recipe == stream.key]
        stream.resume(sum(rows.rows for rows in made), max(ends, default=0))
        others = {recipes[rows.recipe].engine for rows in made} - {stream.recipe.engine}
        if others and stream.is_open:
            log.warning(
                "%s has %s rows from engine %s. They count, and the rest come from a new recipe "
                "for engine %s.",
                self.writer.path,
                stream.recipe.band or "matching",
                max(others),
                stream.recipe.engine,
                extra={"facts": {"bank": str(self.request.out)}},
            )

    def _keep(self, round: Round, rows: int) -> None:
        self.parts.add(round, rows)

    def advance(self) -> bool:
        is_finished = super().advance()
        (self.parts.close if is_finished else self.parts.save)()
        return is_finished


class TableSink(Interleaver):
    """Gathers in memory the rows that a new bank would get."""

    def __init__(self, request: BankRequest) -> None:
        kept_out = kept_out_of(request, None, None)
        super().__init__(request, request.variant, seed_or_new(request.seed), [], kept_out)
        self._rounds: list[Round] = []

    def _keep(self, round: Round, rows: int) -> None:
        self._rounds.append(round)

    def table(self) -> pa.Table:
        if not self._rounds:
            return SCHEMA.empty_table()
        if len(self.streams) == 1:
            return pa.concat_tables(rows for round in self._rounds for _, rows in round.values())
        return self._assemble(self._rounds).rows
