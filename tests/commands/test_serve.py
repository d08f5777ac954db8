import re
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

from tests.program import run, serving
from tests.reading import form_data, pdf_text


def test_the_demo_is_served_with_its_files_and_prints_and_the_server_stops_cleanly(tmp_path):
    password = run(tmp_path, "demo").stdout.split()[-1]
    with serving(tmp_path) as server:
        browser = build_opener(HTTPCookieProcessor(CookieJar()))

        def fetch(path, data=None):
            with browser.open(server.url + path, data and urlencode(data, doseq=True).encode()) as response:
                return response.read()

        login = form_data(fetch("/accounts/login/").decode(), "username")
        home = fetch("/accounts/login/", {**login, "username": "ranil", "password": password}).decode()
        assert all(fetch(path) for path in re.findall(r'"(/static/[^"]+)"', home))
        assert "Lift 120 kg" in pdf_text(fetch(re.search(r"/characters/[\w-]+/", home)[0] + "sheet.pdf"))
    assert server.process.returncode == 0
    assert "Traceback" not in server.log.read_text() and "kill" not in server.log.read_text()


def test_the_demo_never_touches_accounts_that_exist(tmp_path):
    run(tmp_path, "demo", "--password", "first")
    again = run(tmp_path, "demo", "--password", "second")
    assert again.returncode == 1 and "Nothing was changed" in again.stderr


def test_a_first_start_makes_a_private_key_and_a_second_on_its_port_is_refused(tmp_path):
    with serving(tmp_path) as server:
        assert server.first_run_link
        second = run(tmp_path, "serve", "--port", str(server.port))
    assert second.returncode == 1 and "Try another --port" in second.stderr
    assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o777 == 0o600
