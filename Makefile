# make artifacts   set up .venv, build artifacts/en.inlieu and install it for this user
# make test        run the tests
# make dist        put wheels of the runtime and of each bundle in artifacts/dist
# make bench       time it; docs/results.md names the other measurements
PYTHON ?= python3
RECIPE ?= default
VENV ?= .venv
BIN = $(VENV)/bin
DEFAULT = artifacts/en.inlieu
BUNDLE = $(if $(filter default,$(RECIPE)),$(DEFAULT),artifacts/en-$(basename $(notdir $(RECIPE))).inlieu)
# The builder runs the runtime's own analysis, so both count.
CODE := $(shell find builder runtime -type f -not -name '*.pyc' -not -path '*/static/*')

export INLIEU_CACHE ?= $(CURDIR)/artifacts/cache
ifdef SOURCES
export INLIEU_SOURCES = $(abspath $(SOURCES))
endif

.PHONY: artifacts sources test lint eval tables coverage alignment domains ablation bench bench-peers bench-frontier bench-scaling train train-tagger dist clean

artifacts: $(VENV)/.build,serve
	$(BIN)/inlieu build --recipe $(RECIPE) $(if $(SOURCES),--sources "$(SOURCES)") -o $(BUNDLE) \
		$(if $(filter default,$(RECIPE)),--install)
	$(BIN)/inlieu suggest "She bought an enormous house." enormous -k 5 --bundle $(BUNDLE)

sources: $(VENV)/.build,serve
	$(BIN)/inlieu fetch --recipe $(RECIPE)

test: $(VENV)/.dev $(DEFAULT)
	$(BIN)/pytest -q

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

eval: $(VENV)/.build,serve $(BUNDLE)
	for context in 1 3 5; do $(BIN)/inlieu eval coinco --bundle $(BUNDLE) --protocol thesis \
		--method lesk --only wordnet --context $$context || exit; done

tables: $(VENV)/.dev $(BUNDLE)
	$(BIN)/python -m inlieu_builder.experiments.tables --bundle $(BUNDLE) --plot artifacts/tables.png

# TEXTS are corpora: files or folders of text.
coverage: $(VENV)/.dev $(DEFAULT)
	INLIEU_BUNDLE=$(DEFAULT) $(BIN)/python -m inlieu_builder.experiments.coverage $(TEXTS)

alignment: $(VENV)/.dev $(BUNDLE)
	$(BIN)/python -m inlieu_builder.experiments.alignment --bundle $(BUNDLE)

# FINANCE and SPORTS are corpora: files or folders of text.
domains: $(VENV)/.dev $(DEFAULT) artifacts/finance.thesaurus artifacts/sports.thesaurus
	INLIEU_BUNDLE=$(DEFAULT) $(BIN)/python -m inlieu_builder.experiments.domains \
		artifacts/finance.thesaurus artifacts/sports.thesaurus --plot artifacts/domains.png

artifacts/finance.thesaurus: | $(VENV)/.dev
	$(BIN)/inlieu thesaurus $(FINANCE) -o $@

artifacts/sports.thesaurus: | $(VENV)/.dev
	$(BIN)/inlieu thesaurus $(SPORTS) -o $@

ablation: $(VENV)/.dev $(DEFAULT)
	INLIEU_BUNDLE=$(DEFAULT) $(BIN)/python -m inlieu_builder.experiments.ablation

bench: $(VENV)/.dev $(DEFAULT)
	$(BIN)/pytest -q -o addopts= tests/benchmarks --benchmark-columns=median,mean --benchmark-sort=name
	$(BIN)/python tests/benchmarks/processes.py $(DEFAULT) $(wildcard artifacts/en-small.inlieu)
	$(BIN)/python tests/benchmarks/commands.py $(DEFAULT)

bench-peers: $(VENV)/.dev,peers $(DEFAULT)
	$(BIN)/python tests/benchmarks/rivals.py $(DEFAULT)

bench-frontier: $(VENV)/.dev,peers,bert $(DEFAULT) artifacts/en-small.inlieu artifacts/en-encoder.inlieu
	$(BIN)/python tests/benchmarks/frontier.py artifacts

bench-scaling: $(VENV)/.dev $(DEFAULT)
	$(BIN)/python tests/benchmarks/scaling.py $(DEFAULT)
	$(BIN)/python tests/benchmarks/thesaurus.py

train: $(VENV)/.dev $(DEFAULT)
	INLIEU_BUNDLE=$(DEFAULT) $(BIN)/python -m inlieu_builder.training ranker

train-tagger: $(VENV)/.dev $(DEFAULT)
	INLIEU_BUNDLE=$(DEFAULT) $(BIN)/python -m inlieu_builder.training tagger

# The runtime's wheel, and one for each bundle in artifacts/
dist: $(VENV)/.build,serve $(BUNDLE)
	rm -rf artifacts/dist
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir artifacts/dist .
	for bundle in artifacts/*.inlieu; do $(BIN)/inlieu pack $$bundle -o artifacts/dist || exit; done
	cd artifacts/dist && { sha256sum *.whl 2>/dev/null || shasum -a 256 *.whl; } > SHA256SUMS

clean:
	rm -rf $(VENV) artifacts/cache artifacts/*.inlieu

# Other targets need a bundle that is no older than the code, but install none.
$(sort $(BUNDLE) $(DEFAULT)): $(CODE) | $(VENV)/.build,serve
	$(BIN)/inlieu build --recipe $(if $(filter $(BUNDLE),$@),$(RECIPE),default) -o $@

artifacts/en-%.inlieu: $(CODE) | $(VENV)/.build,serve
	$(BIN)/inlieu build --recipe $* -o $@

# One stamp for each extra that is installed.
.PRECIOUS: $(VENV)/.%
$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	$(BIN)/python -m compileall -q runtime builder
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
