# `make serve` and `make test` do all their own set-up. They need Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
# Many tests wait for a server, so three workers also keep two cores busier than two do.
WORKERS ?= 3
export PATH := $(CURDIR)/.tools/bin:$(PATH)
# The tests start hundreds of processes, and without cached bytecode each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-extra test-go lint generate conformance faults bench

serve: .venv/installed ## Run the service and the gateway. Flags: make serve ARGS="--http-port 9000"
	exec $(BIN)/cardtable serve $(ARGS)

test: .venv/installed-dev ## The tests that need only Python and Redis
	bash scripts/get-redis.sh
	$(BIN)/pytest -q -n $(WORKERS) --dist loadfile -m "not node and not tools and not go" $(ARGS)

test-extra: .venv/installed-dev node_modules/installed ## The tests that need Node.js, Chromium or other programs
	bash scripts/get-tools.sh
	npm run --silent check
	$(BIN)/pytest -q -n $(WORKERS) --dist loadfile -m "node or tools" $(ARGS)

test-go: .venv/installed-dev ## Generated Go clients play a game. docs/other-languages.md lists what to install.
	UV_TOOL_DIR=.tools/uv UV_TOOL_BIN_DIR=.tools/bin $(BIN)/uv tool install --quiet openapi-generator-cli==7.26.0
	$(BIN)/pytest -q tests/clients/test_go.py $(ARGS)

lint: .venv/installed-dev node_modules/installed ## Style, types, imports, schemas, and drift of generated files
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install buf lint
	npx --no-install buf breaking --against proto/released.binpb
	$(BIN)/python scripts/generate_schemas.py --check
	$(BIN)/python scripts/generate_docs.py --check

generate: .venv/installed-dev node_modules/installed ## After a change to proto/, a game's options or details, a flag, a text or the web table
	$(BIN)/python scripts/generate_schemas.py
	$(BIN)/python scripts/generate_docs.py
	$(BIN)/python scripts/generate_catalogues.py
	npm run --silent generate

conformance: .venv/installed-dev ## The whole conformance suite, of which `make test` runs a sample
	CARDTABLE_WHOLE=1 $(BIN)/pytest -q -n auto --timeout 0 tests/games/test_conformance.py $(ARGS)

faults: .venv/installed-dev ## The long run of the fault harness
	bash scripts/get-redis.sh
	$(BIN)/python -m tests.faults $(ARGS)

bench: .venv/installed-dev ## The benchmarks of speed and memory, which want an idle Linux machine
	bash scripts/get-redis.sh
	set -e; for name in moves compact games engine watchers growth workers routing overload bot_tables costs texts players copying; do $(BIN)/python -m tests.benchmarks.$$name; done

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e ".[dev]"
	touch $@

node_modules/installed: package-lock.json
	npm ci --no-audit --no-fund --loglevel=error
	touch $@
