PYTHON = python3
HOST = 127.0.0.1
PORT = 8000
BIN = .venv/bin

.PHONY: run test quick lint bench setup pins wheels release-fixture

run:
	@$(PYTHON) scripts/set_up.py
	@exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: lint
	$(BIN)/pytest -n 2

# Without the tests that start a browser, a server or a command.
quick: lint
	$(BIN)/pytest -n 2 --ignore tests/browser --ignore tests/commands

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m tests.benchmarks $(PARTS)

setup:
	@$(PYTHON) scripts/set_up.py --for-tests

# Run it once for each release, after its last migration. Every later release must read the file whole.
release-fixture: setup
	$(BIN)/python scripts/release_fixture.py

# Needs uv. Run it after changing the dependencies in pyproject.toml.
COMPILE = uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) --extra test -o requirements.txt
	$(COMPILE) --extra test --extra dev -o requirements-dev.txt

# Nobody should need a compiler: each pin must have a wheel for these systems, under the oldest and newest Python.
wheels: setup
	@for platform in macosx_12_0_x86_64 macosx_12_0_arm64 win_amd64; do for python in 3.11 3.14; do \
		echo "$$platform, Python $$python"; \
		$(BIN)/python -m pip install --quiet --dry-run --ignore-installed --no-deps --only-binary :all: \
			--platform $$platform --python-version $$python --target build -r requirements.txt || exit; \
	done; done
