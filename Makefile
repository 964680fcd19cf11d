# `make help` lists the targets. Each makes the environment that it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
KIT := $(VENV)/kit.installed
DEV := $(VENV)/dev.installed
PAGE := rummy_tools/studio/page
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# The tests start the kit hundreds of times, and compiling it each time would double their length.
unexport PYTHONDONTWRITEBYTECODE

# Every target with a line of help is a command, and no file.
.PHONY: $(shell sed -nE 's/^([a-z-]+):.*\#\# .*/\1/p' Makefile)

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /|/' | awk -F'|' '{ printf "%-18s %s\n", $$1, $$2 }'

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(KIT): pyproject.toml | $(VENV)/pyvenv.cfg
	$(PIP) -e .
	@touch $@

$(DEV): pyproject.toml | $(VENV)/pyvenv.cfg
	$(PIP) -e ".[dev]"
	@touch $@ $(KIT)

demo: $(KIT) ## From five lines of house rules to a suite, a validated engine and a rulebook
	$(BIN)/rummy check examples/friday-gin.rummy
	$(BIN)/rummy generate examples/friday-gin.rummy -o build/demo/suite
	$(BIN)/rummy validate build/demo/suite --engine "$(BIN)/rummy engine"
	$(BIN)/rummy book examples/friday-gin.rummy -o build/demo/friday-gin.html

$(PAGE)/node_modules/.package-lock.json: $(PAGE)/package.json
	npm install --silent --ignore-scripts --no-audit --no-fund --no-package-lock --prefix $(PAGE)
	@touch $@

lint-studio: $(DEV) $(PAGE)/node_modules/.package-lock.json ## Style and types of the studio's script (needs npm)
	$(BIN)/python -m scripts.studio_types > $(PAGE)/src/python/calls.d.ts
	cd $(PAGE) && node_modules/.bin/biome check --error-on-warnings && node_modules/.bin/tsc

studio-pictures: $(DEV) ## Every screen of the studio, in build/studio, and the README's picture
	$(BIN)/python -m tests.studio.pictures

lint: $(DEV) lint-studio ## Style, types and the order of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint ## All that CI runs
	$(BIN)/pytest -q -n auto --dist worksteal

test-all: lint ## Those, and the slow tests: every game, every suite, the installs and the benchmarks
	$(PIP) -e ".[bench]"
	$(BIN)/pytest -q -n auto -m "not long"

test-long: $(DEV) ## The tests that take hours: every faulty engine and house rule, diagnoses, and long random searches
	$(BIN)/pytest -q -n auto -m long

coverage: $(DEV) $(PAGE)/node_modules/.package-lock.json ## Branch coverage of the language and the interpreter
	$(BIN)/pytest -q -n auto --cov=rummy_dsl --cov=reference_impl --cov-branch --cov-report=term-missing:skip-covered --cov-fail-under=95

bench: $(DEV) ## Speed and the bots' strength, beside OpenSpiel, RLCard and rummikub-solver
	$(PIP) -e ".[bench]"
	$(BIN)/python -m benchmarks
	$(BIN)/python -m benchmarks.worst_cases
	$(BIN)/python -m benchmarks.regrouping
	$(BIN)/python -m benchmarks.bot_strength
	$(BIN)/python -m benchmarks.simulating
	$(BIN)/python -m benchmarks.rulebooks
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.studio
	$(BIN)/python -m benchmarks.waiting

# What is made from the code.

reference: $(DEV) ## Write docs/settings.md, docs/diagnostics.md and the variant schema from the declarations
	$(BIN)/python -m scripts.reference

site: $(DEV) ## The rulebooks of all the built-in games, as a static site in build/site
	$(BIN)/rummy site -o build/site

build/axe/node_modules/axe-core/axe.min.js:
	npm install --silent --no-save --prefix build/axe axe-core

accessibility: $(DEV) build/axe/node_modules/axe-core/axe.min.js ## axe-core on the site's pages (needs npm and Chromium)
	$(BIN)/python -m tests.rulebook.accessibility build/axe/node_modules/axe-core/axe.min.js

readme-picture: $(DEV) ## Remake docs/images/rulebook.png (needs pdftoppm)
	$(BIN)/rummy book gin -o build/gin.pdf
	mkdir -p docs/images
	pdftoppm -png -singlefile -f 3 -l 3 -r 80 build/gin.pdf docs/images/rulebook

suites: $(DEV) ## Remake the suites that ship with the kit, and the hashes of all the built-in games' suites
	$(BIN)/python -m scripts.suites

strength: $(DEV) ## Mutant coverage of every built-in game and cookbook recipe, as the table in docs/suite.md
	$(BIN)/python -m scripts.strength

# Longer measurements.

blind: $(DEV) ## How many of the faulty engines, written without sight of the generator, the suites catch
	$(BIN)/python -m tests.blind.survey first
	$(BIN)/python -m tests.blind.survey second
	$(BIN)/python -m tests.blind.third

playouts: $(DEV) ## The bot plays 200 hands of every game and table size, with the invariants checked
	$(BIN)/python -m tests.bots.playouts

combinations: COUNT = 2000
combinations: FIRST = 0
combinations: $(DEV) ## Book, warnings and play agree in random combinations of house rules (COUNT=2000 FIRST=0)
	$(BIN)/python -m tests.combinations.checking $(COUNT) $(FIRST)

house-rule-trial: $(DEV) ## For how many of 50 random sets of house rules the findings are exactly those rules
	$(BIN)/python -m tests.engines.naming

diagnose-trial: $(DEV) ## How many of 30 random house-rule games diagnose recovers, and how fast
	$(BIN)/python -m tests.engines.trial

faulty: $(DEV) ## How many faulty engines the suites catch, and how often the first finding is right
	$(BIN)/python -m tests.faulty.survey
	$(BIN)/python -m tests.faulty.survey --habits

house-rules: $(DEV) ## Show that every house rule and recipe changes its rulebook and its suite
	$(BIN)/python -m pytest -m "" tests/games/test_house_rules.py tests/workbench/test_diff.py

JS_GAMES := rummy seven-card-rummy gin rummy-500 team-5000

js-fuzz: HANDS ?= 5000
js-fuzz: $(DEV) ## Fuzz the JavaScript engine on each of its games (HANDS=5000)
	@status=0; for game in $(JS_GAMES); do \
		$(BIN)/rummy fuzz $$game --engine "node examples/js-engine/engine.js" --hands $(HANDS) || status=1; \
	done; exit $$status

mutation: MODULE ?= rummy_dsl/notation.py
mutation: TESTS ?= tests/play/test_notation.py
mutation: $(DEV) ## mutmut changes MODULE one line at a time, and lists the changes that TESTS miss
	$(PIP) "mutmut>=3.10"
	rm -rf build/mutation && mkdir -p build/mutation
	cp -R rummy_dsl reference_impl conformance rummy_tools spec docs examples scripts tests pyproject.toml build/mutation
	printf '%s\n' '[mutmut]' 'source_paths=$(MODULE)' 'process_isolation=forkserver' 'forkserver_warmup=none' \
		'pytest_add_cli_args_test_selection=' $(TESTS:%=' %') \
		'also_copy=' $(patsubst %,' %',rummy_dsl reference_impl conformance rummy_tools spec docs examples scripts) \
		> build/mutation/setup.cfg
	cd build/mutation && $(abspath $(BIN))/mutmut run && $(abspath $(BIN))/mutmut results

fuzz-language: COUNT = 100000
fuzz-language: $(DEV) ## Load COUNT mutated move texts, variant files and JSON rules; none may crash or hang
	$(BIN)/python -m tests.language.fuzzing moves $(COUNT)
	$(BIN)/python -m tests.language.fuzzing files $(COUNT)
	$(BIN)/python -m tests.language.fuzzing rules $(COUNT)

build/windows/python.exe:
	micromamba create --yes --quiet --prefix $(abspath build/windows) --platform win-64 -c conda-forge python=3.12

windows: $(DEV) build/windows/python.exe ## The main commands in Windows' own Python (needs wine and micromamba)
	$(BIN)/python -m build --wheel --outdir build/windows/wheel
	$(PIP) --upgrade --target build/windows/Lib/site-packages --platform win_amd64 --python-version 3.12 \
		--only-binary=:all: colorama "$$(ls -t build/windows/wheel/*.whl | head -1)"
	true | WINEDEBUG=-all WINEPREFIX=$(abspath build/wine) wine build/windows/python.exe tests/windows.py 2>&1 | tee build/windows/log
	test $$(grep -c '^ok' build/windows/log) -gt 0 && ! grep -q '^FAILED' build/windows/log

fuzz-links: COUNT = 100000
fuzz-links: $(DEV) ## Open COUNT damaged or forged studio links; none may crash or hang
	$(BIN)/python -m tests.studio.fuzzing links $(COUNT)

fuzz-logs: COUNT = 100000
fuzz-logs: $(DEV) ## Referee COUNT damaged logs; none may crash or hang
	$(BIN)/python -m tests.referee.fuzzing $(COUNT)
