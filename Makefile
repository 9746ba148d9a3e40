PYTHON ?= python3
NEWEST ?= python3.15
BIN := .venv/bin
export OPENBLAS_NUM_THREADS ?= 1

.PHONY: play test lint wheel git-install floor newest windows screenshots bench bench-long bench-features bench-hosting bench-coach bench-storage bench-kills bench-thinking bench-par bench-club club-kills club-round coach-data course puzzles do-anything monkey soak slow-link

play: .venv/.play
	@$(BIN)/spite

# Three workers on two cores, because the terminal tests mostly wait. The summary names
# each test that was left out for want of Chromium or ssh.
test: lint
	$(BIN)/pytest -q -rfEs -n 3 --dist loadgroup

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

wheel git-install floor: .venv/.dev
	$(BIN)/python -m tests.terminal.installs $@

newest: .venv/.dev
	$(BIN)/python -m tests.terminal.installs $@ $(NEWEST)

# Under wine, on Windows' own Python. TESTS picks some, as in TESTS=tests/windows.
windows: .venv/.dev
	$(BIN)/python -m tests.windows.wine $(TESTS)

screenshots: .venv/.dev
	$(BIN)/python -m screenshots.regenerate
	$(BIN)/python -m screenshots.phone

bench: .venv/.dev
	$(BIN)/python -m tests.bench.speed

bench-long: .venv/.dev
	$(BIN)/python -m tests.bench.speed long

bench-features: .venv/.dev
	$(BIN)/python -m tests.bench.features.run

bench-storage: .venv/.dev
	$(BIN)/python -m tests.bench.features.run --home large

soak slow-link: .venv/.dev
	$(BIN)/python -m tests.bench.hosting $@

bench-coach bench-hosting bench-kills bench-par bench-thinking: .venv/.dev
	$(BIN)/python -m tests.bench.$(@:bench-%=%)

bench-club: .venv/.dev
	$(BIN)/python -m tests.bench.club.load

club-kills club-round: .venv/.dev
	$(BIN)/python -m tests.bench.club.$(@:club-%=%)

coach-data: .venv/.dev
	$(BIN)/python -m spite_tui.lab.coaching.calibrate

course: .venv/.dev
	$(BIN)/python -m spite_tui.lab.coaching.course

puzzles: .venv/.dev
	$(BIN)/python -m spite_tui.lab.coaching.puzzles

do-anything: .venv/.dev
	$(BIN)/python -m tests.bench.do_anything
	$(BIN)/python -m tests.bench.club.do_anything

monkey: .venv/.dev
	$(BIN)/python -m tests.bench.monkey

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev,train]'
	$(BIN)/python -m compileall -q spite_tui
	@touch $@ .venv/.play
