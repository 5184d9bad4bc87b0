# Each target installs what it needs into $(VENV), so a fresh machine needs only Python and make.

PYTHON ?= python3
VENV ?= .venv
# The lowest and the newest supported Python. `make test-full` tests on those that it finds.
PYTHONS ?= python3.11 python3.14

SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := $(VENV)/$(SCRIPTS)
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock
PYTEST := -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
BIOME := npx --yes @biomejs/biome@2.6.11

# Targets depend on these to have kg alone, kg with the tools of the tests, or those and torch.
CORE := $(VENV)/.core
TOOLS := $(VENV)/.tools
FULL := $(VENV)/.full

.PHONY: demo test test-full test-pythons test-lowest test-firefox docs pictures lint format
.NOTPARALLEL:

demo: $(CORE)
	$(BIN)/kg build examples
	@echo
	@echo "To have the kg command in this shell, run:  . $(BIN)/activate"

test: $(TOOLS)
	$(BIN)/python $(PYTEST) -m "not heavy"

# Heavy tests often wait for a browser or a server, so three at once fill two cores.
test-full: test test-pythons test-lowest $(FULL)
	$(BIN)/python $(PYTEST) --numprocesses 3 -m heavy

test-pythons: $(TOOLS)
	@here=$$($(BIN)/python -c '$(VERSION)'); for python in $(PYTHONS); do \
		if ! version=$$($$python -c '$(VERSION)' 2>/dev/null); then \
			echo "Not tested on $$python, which is not installed."; \
		elif [ $$version != $$here ]; then \
			$(MAKE) test PYTHON=$$python VENV=$(VENV)-$$version || exit; \
		fi; \
	done
VERSION := import sysconfig; print(sysconfig.get_python_version())

# The lowest versions that pyproject.toml allows. They have no wheels for a newer Python.
test-lowest: $(TOOLS)
	$(BIN)/uv venv --quiet --clear --python $(firstword $(PYTHONS)) $(VENV)-lowest
	$(BIN)/uv pip install --quiet --python $(VENV)-lowest --resolution lowest-direct --editable ".[mcp]" --group dev
	$(VENV)-lowest/$(SCRIPTS)/python $(PYTEST) -m "not heavy"

# The tests of the pages again, in the Firefox on the PATH.
test-firefox: $(TOOLS)
	KG_BROWSER=firefox $(BIN)/python -m pytest -m heavy $$(grep -rl --include='test_*.py' tests.browser tests)

# Rewrites the outputs that the docs show with what the commands print. Read the difference in git.
docs: $(TOOLS)
	KG_REFRESH_DOCS=1 $(BIN)/python -m pytest tests/test_docs.py -m heavy

# Retakes the docs' pictures. GRAPH is the folder of a large graph, for the README's.
pictures: $(TOOLS)
	$(BIN)/python docs/contributing/pictures.py $(GRAPH)

# The last line checks the pages' JavaScript and CSS, and needs Node.js.
lint: $(FULL)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIOME) ci --error-on-warnings

format: $(TOOLS)
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(BIOME) check --write

$(CORE): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("$(TOO_OLD)")'
	@echo "Installing into $(VENV). The first time takes a minute or two."
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q kg
	@touch $@
TOO_OLD := kg needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12

$(TOOLS): $(CORE)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --editable ".[mcp]" --group dev
	@touch $@

$(FULL): $(TOOLS)
	$(INSTALL) --editable ".[cluster,train]"
	@touch $@

-include kg/train/recipe.mk
