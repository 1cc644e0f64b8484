# Every target makes the virtual environment and installs what it needs.
# This file keeps to what GNU make 3.81 and BSD's tools can do, since macOS has those.
VENV ?= .venv

# Unless a Python is named, the environment that is there will do, if it is new enough.
ifndef PYTHON
ANY_PYTHON := --any-python
endif

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif

# The tests start the command some hundreds of times, and it should not be compiled each time.
unexport PYTHONDONTWRITEBYTECODE

# More options go in PYTEST_FLAGS. For one process: make test PYTEST_FLAGS=-n0
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses=4 --dist=worksteal $(PYTEST_FLAGS)
QUICK := -m "not heavy and not release"
PARTS := rules house_rules decisions start state view
RULES := tests/core $(PARTS:%=tests/trumps/test_%.py) $(PARTS:%=tests/quartet/test_%.py) \
	tests/quartet/test_lookups.py
INSTALLS := $(BIN)/python -m pytest $(PYTEST_FLAGS) --noconftest tests/packaging/check_installs.py
OLDEST_ATTRS := $(shell sed -n 's/^dependencies = \["attrs>=\(.*\)"\]/\1/p' pyproject.toml)

.PHONY: demo web test test-all test-long release-check test-compiled oldest-attrs coverage mutate
.PHONY: lint docs dist bench bench-compiled compiled clean always
.PRECIOUS: $(VENV)/pyvenv.cfg $(VENV)/.with-%

demo: $(VENV)/.installed
	@$(BIN)/python examples/demo.py

web: $(VENV)/.with-web
	$(BIN)/python -m cardrules serve

test: $(VENV)/.with-test
	$(PYTEST) $(QUICK)

test-all: $(VENV)/.with-test-all
	$(PYTEST) -m "not release"

test-long: $(VENV)/.with-test-all
	$(PYTEST) -m "not release" --hypothesis-profile=long

# What is too slow for each change. The other Pythons come from conda-forge if they are not there.
release-check: dist coverage $(VENV)/.with-release
	$(INSTALLS) -m release
	.ci/release-check $(PYTEST) -m release

test-compiled: compiled
	$(PYTEST) $(RULES) tests/trumps/test_contract.py tests/quartet/test_contract.py

bench-compiled: $(VENV)/.with-release $(VENV)/.with-bench compiled
	$(BIN)/python -m benchmarks.$(B)

# Puts the compiled rules in place of the source. Any other target installs the source again.
compiled: $(VENV)/.with-coverage
	@rm $(VENV)/.installed
	CARDRULES_COMPILE=1 $(BIN)/python -m pip install --quiet --force-reinstall --no-deps .
	$(BIN)/python -c "import cardrules; assert cardrules.COMPILED"

oldest-attrs: $(VENV)/.with-test
	$(BIN)/python -m pip install --quiet "attrs==$(OLDEST_ATTRS)"

coverage: $(VENV)/.with-coverage
	$(BIN)/coverage run -m pytest $(PYTEST_FLAGS) $(RULES)
	$(BIN)/coverage report

# All of the engine, or a part: make mutate M=trumps.rules
mutate: $(VENV)/.with-mutate
	$(BIN)/python -m tests.mutation $(M)

lint: $(VENV)/.with-test-all $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

docs: $(VENV)/.with-docs
	$(BIN)/mkdocs build --strict

dist: $(VENV)/.with-dist
	rm -rf dist
	$(BIN)/python -m build
	$(BIN)/twine check --strict dist/*
	$(INSTALLS) -m "not release"

# One of benchmarks/, by its name: make bench B=records
B ?= speed
bench: $(VENV)/.with-release $(VENV)/.with-bench
	$(BIN)/python -m benchmarks.$(B)

clean:
	rm -rf build dist site
	$(PYTHON) .ci/make_venv.py --remove $(VENV)

# Checked on every run. The file changes only if the environment has to be made again.
$(VENV)/pyvenv.cfg: always
	@$(PYTHON) .ci/make_venv.py $(ANY_PYTHON) $(VENV)

$(VENV)/.installed: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

# One of pyproject.toml's dependency groups, which pip reads from version 25.1 on.
$(VENV)/.with-%: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@
