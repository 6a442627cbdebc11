"""Progress, other threads and interrupts. The game is one whose proof takes far longer than its first tree."""

import shutil
import signal
import threading

import pytest

import numball

LONG = numball.Game(length=5, alphabet="1-6", repeats="all")


def test_an_interrupt_leaves_the_best_result_within_reach():
    def interrupt(progress):
        if progress.value is not None:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as caught:
        LONG.solve(objective="average", progress=interrupt)
    best = caught.value.result
    assert best is numball.last_result()
    assert (best.status, best.bound < best.total) == ("bounded", True)


def test_an_interrupt_does_not_hide_a_failed_save(folder):
    def interrupt(progress):
        if progress.value is not None:
            shutil.rmtree(folder / "proofs")
            raise KeyboardInterrupt

    (folder / "proofs").mkdir()
    with pytest.warns(UserWarning, match="save"), pytest.raises(KeyboardInterrupt):
        LONG.solve(objective="average", checkpoint="proofs/checkpoint", progress=interrupt)


def test_other_threads_run_during_a_search():
    has_begun, has_answered = threading.Event(), threading.Event()

    def watch(_):
        has_begun.set()
        if has_answered.is_set():
            raise InterruptedError

    other = threading.Thread(target=lambda: has_begun.wait() and has_answered.set())
    other.start()
    with pytest.raises(InterruptedError):
        LONG.solve(progress=watch)
    other.join()


def test_an_interrupted_strategy_leaves_a_whole_tree():
    def impatient(position):
        if len(position.clues) > 1:
            raise KeyboardInterrupt
        return position.candidates()[0]

    with pytest.raises(KeyboardInterrupt) as caught:
        numball.Game().solve(strategy=impatient)
    assert (caught.value.result.status, caught.value.result.secrets) == ("bounded", 504)


def test_progress_can_be_shown(capsys):
    numball.Game().solve(progress=True)
    assert "value 2337" in capsys.readouterr().err


@pytest.mark.parametrize(
    "ask", [lambda game: game.split("0123456789"), lambda game: game.candidates(lies=1)]
)
def test_interrupted_work_does_not_go_on(ask):
    game = (
        numball.Game(length=10, alphabet="0-9", repeats="all")
        .after("0123456789", "10 0")
        .after("9876543210", "10 0")
    )
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ask(game)
    timer.join()
    assert game.score("0000000000", "0123456789") == "1,0"
