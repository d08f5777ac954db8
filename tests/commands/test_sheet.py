import json
import shutil

from tests.program import DATA, run
from tests.reading import pdf_pages, pdf_text

BOTH = (DATA / "ranil.json", DATA / "miri.json")


def test_several_files_give_a_line_each_and_nothing_is_stored(tmp_path):
    lines = run(tmp_path, "sheet", *BOTH, "--json").stdout.splitlines()
    assert [json.loads(line)["figures"]["lift"]["value"] for line in lines] == [120, 40]
    assert not list(tmp_path.iterdir())


def test_several_files_make_one_pdf(tmp_path):
    assert run(tmp_path, "sheet", *BOTH, "--pdf", "party.pdf", "--paper", "letter").returncode == 0
    first_pages = [page for page in pdf_pages((tmp_path / "party.pdf").read_bytes()) if "Page 1 of" in page]
    assert ["Lift 120" in first_pages[0], "Lift 40" in first_pages[1]] == [True, True]


def test_a_wounded_character_prints_under_every_ruleset(tmp_path):
    ranil, heron = (json.loads((DATA / name).read_text()) for name in ("ranil.json", "night-heron.json"))
    events = [{"do": "hit", "damage": 3, "past_vp": True, "cause": "A fall"}]
    for index, file in enumerate((ranil, {**ranil, "ruleset": "energion"}, heron)):
        (tmp_path / f"{index}.json").write_text(json.dumps({**file, "events": events}))
    assert run(tmp_path, "sheet", "0.json", "1.json", "2.json", "--pdf", "all.pdf").returncode == 0
    first_pages = [page for page in pdf_pages((tmp_path / "all.pdf").read_bytes()) if "Page 1 of" in page]
    for page, score in zip(first_pages, ("14 of 17", "30 of 33", "5 of 8"), strict=True):
        assert score in page and "A fall" in page and "Fit again in " in page


def test_names_print_as_typed_on_a_machine_with_no_fonts(tmp_path):
    name = "Łucja Ζωή Жанна Nguyễn"
    (tmp_path / "hero.json").write_text(json.dumps({**json.loads(BOTH[0].read_text()), "name": name}))
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    run(tmp_path, "sheet", "hero.json", "--pdf", "hero.pdf", FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    assert name in pdf_text((tmp_path / "hero.pdf").read_bytes())


def test_a_bad_file_ends_with_status_1_and_one_line(tmp_path):
    result = run(tmp_path, "sheet", BOTH[0], "missing.json", "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "CommandError: missing.json: No such file or directory\n"


def test_a_pdf_never_replaces_a_character_file(tmp_path):
    copy = shutil.copy(BOTH[0], tmp_path)
    assert run(tmp_path, "sheet", "--pdf", copy, BOTH[1]).returncode == 1
    assert (tmp_path / "ranil.json").read_bytes() == BOTH[0].read_bytes()
