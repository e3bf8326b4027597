"""What an operator, an autoscaler and a log collector see."""

import json
import os
import re
import signal
import socket
from datetime import UTC, datetime
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from pipeline.library.generating import generate
from support import pipeline
from support.fleet import PASSWORD, wait_for
from support.rows import FAILING_PROOFS, patched_command

PLAN = 'count = 100_000_000\n[[bank]]\nvariant = "9x9"\n[[bank]]\nvariant = "8x8"\n'


def scrape(url):
    text = build_opener(ProxyHandler({})).open(url, timeout=30).read().decode()
    assert PASSWORD not in text
    families = text_string_to_metric_families(text)
    return {(s.name, s.labels.get("bank")): s.value for f in families for s in f.samples}


@pytest.mark.slow
def test_status_and_its_metrics_follow_a_run_from_start_to_end(fleet):
    server = fleet.start_run("status", "--metrics", 0)
    url = wait_for(lambda: re.search(r"http://\S+/metrics", server.output))[0]
    listening = psutil.Process(server.popen.pid).net_connections()
    assert [each.laddr.ip for each in listening if each.status == "LISTEN"] == ["127.0.0.1"]
    Path("plan.toml").write_text(PLAN)
    run = fleet.start_run("run", "plan.toml")

    # With no worker yet the work cannot be told, but it shows that there is some.
    wait_for(lambda: scrape(url).get(("pipeline_run_puzzles_wanted", "banks/9x9")) == 10**8)
    assert ("pipeline_run_work_left_seconds", "banks/9x9") not in scrape(url)
    assert scrape(url)["pipeline_runs", None] == 1

    worker = fleet.start_worker()
    wait_for(lambda: sum(name == "pipeline_run_work_left_seconds" for name, _ in scrape(url)) == 2)
    worker.signal(signal.SIGSTOP)
    status = json.loads(pipeline("status", "--json", "--broker", fleet.url).stdout)
    [shown] = status["runs"]
    assert shown["coordinator"].endswith(f":{run.popen.pid}")
    assert [(b["bank"], b["total"]) for b in shown["banks"]] == [
        ("banks/9x9", 10**8),
        ("banks/8x8", 10**8),
    ]
    assert all(bank["done"] and bank["core_seconds_left"] > 100 for bank in shown["banks"])
    assert status["core_seconds_left"] == sum(b["core_seconds_left"] for b in shown["banks"])
    words = pipeline("status", "--broker", fleet.url).stdout
    assert re.search(r"banks/8x8: [\d,]+ of 100,000,000, .*\d:\d\d:\d\d of one core left", words)

    run.signal(signal.SIGTERM)
    run.finish(143)
    wait_for(lambda: scrape(url)["pipeline_runs", None] == 0)
    assert scrape(url)["pipeline_work_left_seconds", None] == 0
    fleet.redis.kill()
    assert scrape(url) == {("pipeline_broker_up", None): 0}
    fleet.start_redis()
    wait_for(lambda: scrape(url)["pipeline_broker_up", None])
    server.signal(signal.SIGTERM)
    server.finish()


@pytest.mark.slow
def test_a_run_that_is_killed_leaves_the_status(fleet):
    run = fleet.start_run("generate", "--count", 3)
    wait_for(fleet.registry.runs)
    run.kill()
    wait_for(lambda: not fleet.registry.runs(), 20)


def test_metrics_need_a_free_port(steady_fleet):
    def refusal(address):
        options = ["--metrics", address, "--broker", steady_fleet.url]
        return pipeline("status", *options, expect=2).stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "a free port" in refusal(f"127.0.0.1:{taken.getsockname()[1]}")
    assert "Give a port" in refusal("metrics")
    assert "Give a port" in refusal(70_000)


def is_recent(stamp):
    return 0 <= (datetime.now(UTC) - datetime.fromisoformat(stamp)).total_seconds() < 600


def test_each_plain_line_has_its_time_and_its_bank(on_either):
    lines = pipeline("generate", "--count", 3, *on_either).stderr.splitlines()
    assert len(lines) >= 2
    for stamp, bank, *_ in map(str.split, lines):
        assert is_recent(stamp)
        assert bank.startswith("banks/9x9")


def test_a_bank_whose_name_is_not_utf_8_can_be_named_to_the_workers(steady_fleet):
    out = os.fsdecode(b"caf\xe9")
    assert len(generate("9x9", 3, out=out, broker=steady_fleet.url)) == 3


class TestLogsInJson:
    def entries(self, text):
        entries = [json.loads(line) for line in text.splitlines()]
        assert all(is_recent(entry["time"]) and entry["process"] for entry in entries)
        return entries

    def test_tell_progress_and_a_shortfall_and_leave_the_summary_alone(self):
        request = ["--variant", "4x4", "--count", 50, "--distinct", "isomorph", "--pages", "none"]
        done = pipeline("generate", *request, "--log-format", "json", expect=3)
        first, *_, last = self.entries(done.stderr)
        assert [first[key] for key in ("level", "bank", "done", "total")] == [
            *("info", "banks/4x4", 0, 50)
        ]
        assert (last["level"], last["bank"]) == ("error", "banks/4x4")
        assert "fell short" in last["message"]
        assert "4x4 puzzles in all" in done.stdout

    def test_tell_a_refusal(self, monkeypatch):
        monkeypatch.setenv("PIPELINE_LOG_FORMAT", "json")
        [entry] = self.entries(pipeline("verify", "nowhere", expect=2).stderr)
        assert "nowhere is not a bank" in entry["message"]

    def test_name_the_bank_of_a_failed_job_at_both_ends(self, fleet):
        patch = FAILING_PROOFS
        worker = fleet.start_worker(
            command=[*patched_command(patch), "worker", "--workers", 1, "--log-format", "json"]
        )
        options = ["--out", "mine", "--log-format", "json", "--broker", fleet.url]
        ours = self.entries(pipeline("generate", "--count", 1, *options, expect=3).stderr)
        theirs = self.entries(worker.output)
        for entries in (ours, theirs):
            failures = [entry for entry in entries if "ZeroDivisionError" in entry["message"]]
            assert [entry["bank"] for entry in failures] == ["mine"] * 3
        assert "Joining the fleet" in theirs[0]["message"]
        assert PASSWORD not in json.dumps(ours + theirs)
