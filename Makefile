PYTHON ?= python3
BIN := .venv/bin
CONDA := micromamba run --prefix "$(CURDIR)/build/conda"
PINS := constraints.txt pyproject.toml
SHELL := bash

# nbgrader runs `alembic` from the PATH, and a user's own "python3" kernel must not hide ours.
export PATH := $(CURDIR)/$(BIN):$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

.PHONY: help setup install demo lab test pytest check lint lessons site conda-check colab-check
.NOTPARALLEL:

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "make %-12s %s\n", $$1, $$2 }'

setup: ## Install the pinned versions into .venv
	@cat $(PINS) | cmp -s - .venv/pins || $(MAKE) --no-print-directory install
	@$(BIN)/python -m compileall -q src

# The build tools go in first, so that they are pinned too.
install:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  echo "The course needs Python 3.11 or later, but $(PYTHON) gives: $$($(PYTHON) -V 2>&1)"; \
	  echo "Name another, as in: make setup PYTHON=python3.13"; exit 1; } >&2
	@echo "Installing into .venv. The first time takes a few minutes."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -c constraints.txt hatchling editables
	$(BIN)/python -m pip install -q -c constraints.txt --compile --no-build-isolation -e '.[distributed,site,test]'
	@cat $(PINS) > .venv/pins

demo: setup ## Grade a simulated class, in demo/
	$(BIN)/course demo

lab: setup ## Open JupyterLab at the first lesson
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/notebooks/01_iqr.ipynb

test: pytest check ## Run the tests and every notebook, then prove the assignments

pytest: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --dist loadfile -ra

check: setup
	@mkdir -p build
	set -o pipefail; $(BIN)/course check | tee build/check-venv.txt

lint: setup ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lessons: setup ## Run the lessons and store their outputs
	$(BIN)/python scripts/run_lessons.py

site: setup ## Build the website, in site/
	$(BIN)/course site site

conda-check: check ## Show that environment.yml works, and gives the same marks as .venv
	micromamba create --yes --quiet --prefix "$(CURDIR)/build/conda" --file environment.yml
	$(CONDA) build/conda/bin/course demo build/conda-demo
	set -o pipefail; $(CONDA) build/conda/bin/course check | tee build/check-conda.txt
	@digest=$$(grep '^Digest' build/check-venv.txt) && grep -qxF "$$digest" build/check-conda.txt \
	  || { echo "The marks differ between .venv and conda." >&2; exit 1; }
	@echo "The marks are the same in .venv and in conda."

colab-check: setup ## Run the standalone notebooks and the answer bank on Colab's libraries
	@test -x build/colab/bin/pip || $(BIN)/python -m venv build/colab
	build/colab/bin/pip install -q -r scripts/colab-requirements.txt
	$(BIN)/python scripts/check_student_versions.py build/colab/bin/python
