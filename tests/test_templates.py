from tests.program import ROOT

COLUMNS = 120


def test_no_line_of_a_template_is_wider_than_a_line_of_code():
    templates = [path for path in (ROOT / "templates").rglob("*.*") if path.suffix in (".html", ".svg", ".txt")]
    too_wide = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in templates
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > COLUMNS
    ]
    assert templates
    assert too_wide == []
