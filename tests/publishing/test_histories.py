"""Whatever a publisher does, no published puzzle changes unasked, and none is published twice."""

import random
import shutil
from itertools import combinations
from pathlib import Path

import pytest

from pipeline import generate
from support import sweep
from support.published import command, ids_of, lines_of, save_lines, write_book

BANDS = "easy", "medium"


class Publisher:
    def __init__(self, seed):
        self.chance, self.rows = random.Random(seed), 0
        self.books = {}
        """For each print: its title, its sections' counts, and whether it takes from the bank."""
        self.current, self.ever = {}, {}
        """For each list: its ids now, and all that it has held."""
        self.top_up()

    def top_up(self):
        self.rows += 20
        generate("6x6", self.rows + 100, difficulty=BANDS, seed=1, out="mine", workers=1)

    def lose_banks(self):
        shutil.rmtree(self.chance.choice(["mine", "banks"]), ignore_errors=True)

    def print(self, name, options=""):
        title, counts, from_bank = self.books[name]
        source = {"banks": "mine"} if from_bank else {"variant": "6x6"}
        sections = [(b, {**source, "difficulty": b, "count": counts[b]}) for b in BANDS]
        write_book(*sections, name=f"{name}.toml", title=title, top="seed = 1")
        command(f"print {name}.toml --out {name}.pdf {options}")
        return self.note(f"{name}.csv")

    def note(self, listed):
        before, now = self.current.get(listed), ids_of(listed)
        self.current[listed] = now
        self.ever.setdefault(listed, set()).update(now)
        return before, now

    def have_a_bank(self):
        if not Path("mine").exists():
            self.top_up()

    def new_title(self):
        self.have_a_bank()
        name = f"book{len(self.books)}"
        counts = {band: self.chance.randint(1, 3) for band in BANDS}
        self.books[name] = name, counts, self.chance.random() < 0.5
        self.print(name)

    def next_volume(self):
        self.have_a_bank()
        title = self.chance.choice(list(self.books.values()))[0]
        latest = [name for name, book in self.books.items() if book[0] == title][-1]
        _, counts, from_bank = self.books[latest]
        self.books[name := f"book{len(self.books)}"] = title, dict(counts), from_bank
        self.print(name, f"--exclude {latest}.csv")

    def reprint(self):
        paper = self.chance.choice(["a4", "a5"])
        before, now = self.print(self.chance.choice(list(self.books)), f"--paper {paper}")
        assert now == before

    def edit(self):
        self.have_a_bank()
        name, band = self.chance.choice(list(self.books)), self.chance.choice(BANDS)
        counts = self.books[name][1]
        counts[band] = self.chance.randint(1, 4)
        before, now = self.print(name)
        assert len(now) == sum(counts.values())
        assert set(before) <= set(now) or set(now) <= set(before)

    def calendar(self):
        Path("days.toml").write_text('variant = "6x6"\nseed = 1\nyesterday = true\nformat = "svg"')
        folder, day = self.chance.choice(["q1", "q2"]), self.chance.randint(1, 9)
        listed, dates = f"{folder}/calendar.csv", {}
        if Path(listed).exists():
            lines = lines_of(listed)
            one, other = self.chance.choices(lines, k=2)
            one["id"], other["id"] = other["id"], one["id"]
            save_lines(listed, lines)
            dates = {line["date"]: line["id"] for line in lines}
        command(f"calendar days.toml --from 2027-01-0{day} --days 2 --out {folder}")
        assert dates.items() <= {line["date"]: line["id"] for line in lines_of(listed)}.items()
        assert (
            command(f"calendar days.toml --from 2027-01-01 --days 10 --out {folder}")["removed"]
            == []
        )
        self.note(listed)

    def check(self):
        for listed, ids in self.current.items():
            assert ids_of(listed) == ids
            assert len(set(ids)) == len(ids)
        for one, other in combinations(self.ever.values(), 2):
            assert not one & other


@pytest.mark.parametrize("seed", sweep(range(12), [0, 1]))
def test_random_histories(seed):
    publisher = Publisher(seed)
    publisher.new_title()
    acts = [
        "new_title",
        "next_volume",
        "reprint",
        "reprint",
        "edit",
        "edit",
        "top_up",
        "lose_banks",
        "calendar",
    ]
    for _ in range(16):
        getattr(publisher, publisher.chance.choice(acts))()
        publisher.check()
