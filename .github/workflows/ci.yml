name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    container:
      # Debian, because Ubuntu's chromium is a snap. --init reaps the processes that tests orphan.
      image: python:${{ matrix.python }}-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
      # The conda environment brings its own Python, so one job is enough to check it.
      - if: matrix.python == '3.13'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  handout:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: make setup
      - run: .venv/bin/course handout handout.zip
      - run: .venv/bin/course handout standalone.zip --standalone
      - uses: actions/upload-artifact@v4
        with:
          name: handouts
          path: "*.zip"

  # A student's machine has the handout and no checkout.
  student:
    needs: handout
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: handouts
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m zipfile -e handout.zip usual && python -m zipfile -e standalone.zip alone
      - run: python -m pip install -r requirements.txt
        working-directory: usual/outliers
      - name: Run the lessons, and the assignments with their blank answers
        run: |
          python -m pip install nbmake
          python -m pytest --nbmake notebooks
          for notebook in release/*/*.ipynb; do
            jupyter nbconvert --to notebook --execute --allow-errors --inplace "$notebook"
            grep -q '"ename": "NotAttempted"' "$notebook"
            if grep '"ename"' "$notebook" | grep -Ev 'NotAttempted|NotImplementedError'; then exit 1; fi
          done
        working-directory: usual/outliers
      - name: Run the standalone lessons without the installed library
        run: |
          python -m pip uninstall --yes outlierlab
          python -m pytest --nbmake alone/outliers/*_lesson.ipynb
