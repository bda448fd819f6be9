"""The pool, with real worker processes."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from barpoint.engine.analysis import analyse
from barpoint.engine.errors import EngineAway, Unanalysable
from barpoint.engine.pool import Engine
from barpoint.processes.pool import Asker
from barpoint.rules.situation import Situation
from tests.engine import errands
from tests.engine.situations import needs_engine
from tests.support.engine import break_every_engine, worker_pids
from tests.support.full_priority import usual_start

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

PARENT = """
import asyncio, os, sys
from barpoint.engine import analysis, computer, review
from barpoint.engine.pool import Engine
from barpoint.rules.situation import Situation
import psutil

print("main ran", flush=True)

async def main():
    engine = Engine(1)
    assert await engine.unavailable_reason() is None
    await engine.ask(analysis.analyse, Situation(), urgent=True)
    assert not {"bgsage", "bgbot_cpp", "numpy"} & set(sys.modules)
    print(*(child.pid for child in psutil.Process().children()), flush=True)
    await asyncio.Event().wait()

try:
    asyncio.run(main())
except KeyboardInterrupt:
    pass
"""


def run(scenario, workers=1, loop_factory=None, **options):
    async def main():
        engine = Engine(workers, **options)
        try:
            return await scenario(engine)
        finally:
            await engine.close()
            assert worker_pids(engine) == []

    with asyncio.Runner(loop_factory=loop_factory) as runner:
        return runner.run(main())


async def occupy(engine, gate):
    """Keep a worker busy until the file `gate` exists."""
    call = asyncio.create_task(engine.ask(errands.wait_for, gate, urgent=False))
    while not gate.with_suffix(".waiting").exists():  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    return call


def has_ended(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_workers_start_only_when_needed_and_are_bounded(tmp_path):
    async def scenario(engine):
        assert worker_pids(engine) == []
        pids = {await engine.ask(os.getpid, urgent=True) for _ in range(3)}
        assert pids == set(worker_pids(engine))
        assert len(pids) == 1
        calls = [await occupy(engine, tmp_path / gate) for gate in "ab"]
        calls += [asyncio.create_task(engine.ask(os.getpid, urgent=True)) for _ in range(5)]
        for gate in "ab":
            (tmp_path / gate).touch()
        assert len(set(await asyncio.gather(*calls))) == len(worker_pids(engine)) == 2

    run(scenario, workers=2)


def test_stopping_idle_workers_spares_a_busy_one_and_later_calls_start_another(tmp_path):
    async def scenario(engine):
        busy = await occupy(engine, tmp_path / "gate")
        idle = await engine.ask(os.getpid, urgent=True)
        await engine.stop_idle_workers()
        assert has_ended(idle)
        [spared] = worker_pids(engine)
        assert await engine.ask(os.getpid, urgent=True) not in (idle, spared)
        (tmp_path / "gate").touch()
        assert await busy == spared

    run(scenario, workers=2)


def test_a_call_for_idle_time_does_not_slip_between_anothers_questions(tmp_path):
    async def scenario(engine):
        busy = await occupy(engine, tmp_path / "gate")
        idle = asyncio.create_task(engine.ask_when_idle(errands.note, tmp_path / "log", "z"))
        await asyncio.sleep(0)
        (tmp_path / "gate").touch()
        for letter in "abc":
            await engine.ask(errands.note, tmp_path / "log", letter, urgent=False)
        await asyncio.gather(busy, idle)

    run(scenario)
    assert (tmp_path / "log").read_text() == "abcz"


def test_urgent_calls_go_first_and_cancelled_ones_never_run(tmp_path):
    async def scenario(engine):
        busy = await occupy(engine, tmp_path / "gate")
        calls = [
            asyncio.create_task(engine.ask(errands.note, tmp_path / "log", letter, urgent=letter.isupper()))
            for letter in "xabCD"
        ]
        await asyncio.sleep(0)
        calls.pop(0).cancel()
        busy.cancel()
        (tmp_path / "gate").touch()
        await asyncio.gather(*calls)

    run(scenario)
    assert (tmp_path / "log").read_text() == "CDab"


def test_addresses_take_turns_and_so_do_their_players_behind_an_urgent_call(tmp_path):
    flood = [("a", Asker("club", 1))] * 3 + [("b", Asker("club", 2)), ("c", Asker("club", 3))]
    questions = [*flood, *[("x", Asker("home", 4))] * 2, ("M", Asker("club", 5))]

    async def scenario(engine):
        busy = await occupy(engine, tmp_path / "gate")
        calls = [
            asyncio.create_task(engine.ask(errands.note, tmp_path / "log", letter, urgent=letter == "M", asker=asker))
            for letter, asker in questions
        ]
        await asyncio.sleep(0)
        (tmp_path / "gate").touch()
        await asyncio.gather(busy, *calls)

    run(scenario)
    assert (tmp_path / "log").read_text() == "Maxbxcaa"


def test_one_who_asks_a_question_at_a_time_keeps_their_turns_and_idle_time_is_free(tmp_path):
    charges = []
    patient = Asker("home", 2, charges.append)

    async def scenario(engine):
        flood = [
            engine.ask(errands.note, tmp_path / "log", "a", urgent=False, asker=Asker("club", 1)) for _ in range(4)
        ]
        flooding = asyncio.gather(*flood)
        for _ in range(3):
            await engine.ask(errands.note, tmp_path / "log", "x", urgent=False, asker=patient)
        await flooding
        await engine.ask_when_idle(os.getpid, asker=patient)

    run(scenario)
    assert ((tmp_path / "log").read_text(), len(charges)) == ("xaxaxaa", 3)


@posix
@needs_engine
def test_a_worker_keeps_to_one_thread_at_low_priority_under_uvloop(monkeypatch):
    import uvloop

    monkeypatch.setattr("barpoint.processes.worker._start", usual_start)

    async def scenario(engine):
        assert await engine.ask(errands.threads_after_thinking, urgent=True) == 1
        assert await engine.ask(os.nice, 0, urgent=True) >= min(os.nice(0) + 10, 19)
        assert await engine.ask(errands.chatter, urgent=True) == "answered"

    run(scenario, loop_factory=uvloop.new_event_loop)


@needs_engine
def test_a_killed_worker_is_replaced_whether_busy_or_idle(tmp_path):
    async def scenario(engine):
        call = await occupy(engine, tmp_path / "gate")
        [first] = worker_pids(engine)
        psutil.Process(first).kill()
        (tmp_path / "gate").touch()
        second = await call
        psutil.Process(second).kill()
        assert len({first, second, await engine.ask(os.getpid, urgent=True)}) == 3

    run(scenario)


@posix
@needs_engine
def test_a_hung_worker_is_replaced(tmp_path):
    assert run(lambda engine: engine.ask(errands.hang_once, tmp_path / "hung", urgent=True), timeout=2) == "answered"


@needs_engine
def test_a_call_that_always_kills_its_worker_is_given_up():
    async def scenario(engine):
        with pytest.raises(EngineAway, match="gave no answer"):
            await engine.ask(os._exit, 1, urgent=True)
        assert await engine.ask(abs, -1, urgent=True) == 1

    run(scenario)


def test_a_refusal_reaches_the_caller_unchanged():
    with pytest.raises(Unanalysable, match=r"^This position cannot be analysed: a die shows 1 to 6\.$"):
        run(lambda engine: engine.ask(analyse, Situation(dice=(7, 1)), urgent=True))


def test_closing_refuses_running_waiting_and_later_calls(tmp_path):
    async def scenario(engine):
        calls = [await occupy(engine, tmp_path / "gate"), asyncio.create_task(engine.ask(os.getpid, urgent=True))]
        await asyncio.sleep(0)
        await engine.close()
        for call in [*calls, engine.ask(os.getpid, urgent=True)]:
            with pytest.raises(EngineAway, match="stopping"):
                await call

    run(scenario)


def test_closing_does_not_wait_for_a_probe_that_hangs(tmp_path, monkeypatch):
    monkeypatch.setattr("barpoint.engine.pool.probe", partial(errands.wait_for, tmp_path / "gate"))

    async def scenario(engine):
        call = asyncio.create_task(engine.ask(os._exit, 1, urgent=True))
        while not (tmp_path / "gate.waiting").exists():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        await engine.close()
        with pytest.raises(EngineAway, match="stopping"):
            await call
        assert worker_pids(engine._prober) == []

    run(scenario)


@pytest.mark.parametrize("module", ["import os; os._exit(132)", "raise ImportError"])
def test_the_own_net_takes_over_by_itself_where_bgsage_cannot_load(tmp_path, monkeypatch, module):
    (tmp_path / "bgbot_cpp.py").write_text(module)
    monkeypatch.syspath_prepend(tmp_path)

    async def scenario(engine):
        analysis = await engine.ask(analyse, Situation(dice=(3, 1)), urgent=True)
        assert (analysis.engine, analysis.plays[0].notation, engine.judge_of("standard")) == ("own", "8/5 6/5", "own")
        assert await engine.unavailable_reason() is None

    run(scenario)


@needs_engine
def test_bgsage_stays_when_a_call_fails_for_a_reason_of_its_own(tmp_path):
    async def scenario(engine):
        with pytest.raises(FileNotFoundError):
            await engine.ask(os.stat, tmp_path / "missing", urgent=True)
        assert (await engine.ask(analyse, Situation(), urgent=True)).engine == "bgsage"
        assert engine.judge_of("plakoto") == "own"

    run(scenario)


def test_it_is_explained_when_no_engine_can_load(tmp_path, monkeypatch):
    break_every_engine(monkeypatch, tmp_path)

    async def scenario(engine):
        with pytest.raises(EngineAway, match="does not work on this machine") as refusal:
            await engine.ask(analyse, Situation(), urgent=True)
        assert await engine.unavailable_reason() == str(refusal.value)

    run(scenario)


def test_a_failure_to_start_a_process_is_not_remembered(monkeypatch):
    async def scenario(engine):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "executable", "no-such-python")
            assert "no process could be started" in await engine.unavailable_reason()
        assert "no process" not in (await engine.unavailable_reason() or "")

    run(scenario)


@posix
@needs_engine
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_workers_end_quietly_with_a_parent_that_never_loaded_the_engine(tmp_path, ending):
    script = tmp_path / "parent.py"
    script.write_text(PARENT)
    with subprocess.Popen(
        [sys.executable, script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        # A shell's background jobs inherit an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stdout.readline() == "main ran\n"
        worker = int(parent.stdout.readline())
        os.killpg(parent.pid, signal.Signals[ending])
        # The worker shares this standard error, so the pipe ends only when it does.
        assert parent.communicate(timeout=60) == ("", "")
    while not has_ended(worker):
        time.sleep(0.005)
