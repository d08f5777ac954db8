"""The renderer processes. A task that reads from a pipe with no writer is one that hangs."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from uuid import uuid4

import pytest
from pypdf import PdfReader

from characters.printing import missing_fonts, pool
from characters.printing.recent import Recent
from tests.program import DATA, run
from tests.reading import pdf_text, picture
from tests.table import url

RANIL = DATA / "ranil.json"


def prints_afresh():
    word = uuid4().hex[:8]
    return word in pdf_text(pool.one(f"<html lang=en><body>{word}"))


@pytest.fixture
def fifo(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    return tmp_path / "fifo"


def test_the_renderer_reads_no_file(tmp_path):
    (tmp_path / "a.png").write_bytes(picture().read())
    [pdf] = pool.render([f'<p>Hello <img src="{(tmp_path / "a.png").as_uri()}">'])
    assert "Hello" in pdf_text(pdf) and not PdfReader(BytesIO(pdf)).pages[0].images


def test_a_renderer_that_hangs_gives_a_message_and_the_next_print_works(table, monkeypatch):
    table.set(table.ranil, name="Never printed before")
    assert prints_afresh()
    os.kill(pool._idle.queue[-1].process.pid, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(pool, "SECONDS_FOR_A_DOCUMENT", 1)
        refused = table.player.get(url("sheet_pdf", table.ranil))
    assert refused.status_code == 503 and "had not finished after 1 seconds. Try again." in refused.text
    assert "Never printed before" in pdf_text(table.player.get(url("sheet_pdf", table.ranil)).content)


def test_a_crash_fails_only_its_own_print(fifo):
    with ThreadPoolExecutor() as threads:
        other = threads.submit(pool._call, Path.read_bytes, fifo)
        with fifo.open("wb") as pipe:
            with pytest.raises(pool.PrintFailed, match="crashed"):
                pool._call(os._exit, 1)
            pipe.write(b"finished")
        assert other.result() == b"finished" and prints_afresh()


def test_an_exception_in_a_renderer_is_logged_as_what_it_is_and_the_renderer_lives_on(caplog):
    renderer = pool.RendererProcess()
    before = renderer.call(os.getpid)
    with pytest.raises(pool.PrintFailed, match="A fault in Musterbook"):
        renderer.call(int, "twelve")
    assert "ValueError: invalid literal" in caplog.text and renderer.call(os.getpid) == before


def test_a_renderer_that_died_while_idle_fails_nothing():
    assert prints_afresh()
    process = pool._idle.queue[-1].process
    process.kill()
    process.join()
    assert prints_afresh()


def test_a_renderer_that_has_done_its_share_makes_way_for_a_new_one(monkeypatch):
    monkeypatch.setattr(pool, "CALLS_IN_A_LIFE", 2)
    renderer = pool.RendererProcess()
    first, second, third, fourth = (renderer.call(os.getpid) for _ in range(4))
    assert first == second != third == fourth


def test_long_jobs_leave_a_renderer_for_a_single_print(tmp_path):
    fifos = [tmp_path / str(n) for n in range(pool.PROCESSES)]
    for each in fifos:
        os.mkfifo(each)
    stuck = [pool._long_jobs.submit(pool._call, Path.read_bytes, each) for each in fifos]
    assert prints_afresh() and not any(job.done() for job in stuck)
    for each in fifos:
        each.write_bytes(b"finished")
    assert {job.result() for job in stuck} == {b"finished"}


def test_the_cache_drops_what_was_used_longest_ago_to_stay_within_its_bytes():
    recent = Recent(most_bytes=10)
    recent.keep(b"a", b"1234")
    recent.keep(b"b", b"1234")
    recent.get(b"a")
    recent.keep(b"c", b"1234")
    assert [recent.get(key) for key in (b"a", b"b", b"c")] == [b"1234", None, b"1234"]


def test_a_name_that_no_font_has_prints_with_the_package_to_install(tmp_path):
    (tmp_path / "hero.json").write_text(RANIL.read_text().replace("Ranil", "李明"), encoding="utf-8")
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    for source, pdf in (("hero.json", "boxes.pdf"), (RANIL, "plain.pdf")):
        run(tmp_path, "sheet", source, "--pdf", pdf, FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    assert "Install fonts-noto-cjk" in pdf_text((tmp_path / "boxes.pdf").read_bytes())
    assert "Install" not in pdf_text((tmp_path / "plain.pdf").read_bytes())


@pytest.mark.parametrize(
    ("letter", "script", "package"),
    [("ก", "Thai", "fonts-noto-core"), ("한", "Korean", "fonts-noto-cjk"), ("🐉", "emoji", "fonts-noto-color-emoji")],
)
def test_the_advice_names_the_script_and_its_package(letter, script, package):
    assert script in missing_fonts.advice({letter}) and f"Install {package} " in missing_fonts.advice({letter})
