"""The manual's examples, as they stand there, against a real server."""

import json
import os
import re
import subprocess
import sys

from tests.characters.api.bot import FILE
from tests.commands.visitor import Visitor
from tests.program import ROOT, eventually, run, serving, succeed
from tests.reading import pdf_text

EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.DOTALL))


def test_the_bot_hears_what_the_curl_session_does(tmp_path):
    tokens = dict(re.findall(r"^(\w+)'s API token: (\S+)$", succeed(tmp_path, "demo"), re.MULTILINE))
    assert list(tokens) == ["gm", "ranil", "miri"]
    heard = tmp_path / "heard"
    with serving(tmp_path, workers=2) as server, heard.open("w") as output:
        variables = {**os.environ, "SITE": server.url, "no_proxy": "127.0.0.1"}
        as_ranil, as_gm = (variables | {"TOKEN": tokens[name]} for name in ("ranil", "gm"))
        bot = subprocess.Popen([sys.executable, "-c", EXAMPLES["python"]], env=as_ranil, stdout=output)
        try:
            eventually(lambda: "Following" in heard.read_text())
            subprocess.run(["bash", "-eo", "pipefail", "-c", EXAMPLES["sh"]], env=as_gm, cwd=tmp_path, check=True)
            eventually(lambda: "8 hours passed" in heard.read_text())
        finally:
            bot.terminate()
            bot.wait()
        assert "Lt. Ranil · Sword: " in heard.read_text() and "Lt. Ranil · Hit: Arrow" in heard.read_text()
        assert "Lt. Ranil" in pdf_text((tmp_path / "ranil.pdf").read_bytes())

        # The server asks who is sending before it takes in a large body.
        large = json.dumps({**FILE, "notes": "a " * 24_000, "background": "b " * 24_000, "gm_notes": "c " * 24_000})
        for token, status in ((tokens["gm"], 201), ("mb_wrong", 401)):
            visitor = Visitor(server, {"Authorization": f"Bearer {token}"})
            visitor.cookies["csrftoken"] = "unused"
            assert visitor.ask("/api/v1/characters", large).status == status
        for path in ("/api/", "/api/v1/", "/api/v2/campaign"):
            assert json.loads(visitor.ask(path).text)["detail"]
    assert not any(token in server.log.read_text() for token in tokens.values())


def test_the_sheet_command_does_not_load_the_api(tmp_path):
    file = tmp_path / "tam.json"
    file.write_text(json.dumps(FILE))
    imported = run(tmp_path, "sheet", file, "--json", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "pydantic" in imported and "ninja" not in imported
