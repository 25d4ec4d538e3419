# make             builds target/release/CHESS
# make pgo         builds target/pgo/CHESS, guided by a profile of the program
# make site        builds the browser board as static files, in target/site
# make dist        packs the binary, man pages and completions into an archive in target/dist
# make run         starts the engine; make run ARGS="play hex" passes it arguments
# make test        runs the tests
# make bench       times the engine beside its peers, or with BASE=PATH beside an earlier build
# make install     installs the binary, man pages and completions; honours PREFIX and DESTDIR
# make uninstall   removes them

CARGO ?= sh scripts/cargo.sh
CARGO_TARGET_DIR ?= target
CARGO_FLAGS = --locked --target-dir "$(CARGO_TARGET_DIR)"
BINARY = $(CARGO_TARGET_DIR)/release/CHESS

# Root installs for everyone. Anyone else gets ~/.local, or ~/.cargo if only that is on the path.
on_path = $(findstring :$(1)/bin:,:$(PATH):)
ifeq ($(shell id -u),0)
PREFIX ?= /usr/local
else ifneq ($(call on_path,$(HOME)/.local),)
PREFIX ?= $(HOME)/.local
else ifneq ($(call on_path,$(HOME)/.cargo),)
PREFIX ?= $(HOME)/.cargo
else
PREFIX ?= $(HOME)/.local
endif

# Not every shell expands the tilde in PREFIX=~/somewhere.
prefix = $(patsubst ~%,$(HOME)%,$(PREFIX:/=))
bindir = $(DESTDIR)$(prefix)/bin
mandir = $(DESTDIR)$(prefix)/share/man/man1
bashdir = $(DESTDIR)$(prefix)/share/bash-completion/completions
zshdir = $(DESTDIR)$(prefix)/share/zsh/site-functions
fishdir = $(DESTDIR)$(prefix)/share/fish/vendor_completions.d

.PHONY: build pgo site dist run test bench install uninstall clean

# Test frameworks ask for a copy under a name of their own, with EXE=NAME. FEATURES=tune is for a tuner.
build:
	@$(CARGO) build --release $(CARGO_FLAGS) $(if $(FEATURES),--features "$(FEATURES)")
	$(if $(EXE),cp "$(BINARY)" "$(EXE)")

pgo:
	@CARGO="$(CARGO)" sh scripts/pgo.sh "$(CARGO_TARGET_DIR)/pgo"

site:
	@CARGO="$(CARGO)" sh scripts/site.sh "$(CARGO_TARGET_DIR)"

dist: build
	@GLIBC="$(GLIBC)" sh scripts/dist.sh "$(BINARY)" "$(CARGO_TARGET_DIR)/dist"

run: build
	@"$(BINARY)" $(ARGS)

test:
	@$(CARGO) test $(CARGO_FLAGS)

# The peer, and a second CHESS to compare the plain one with, are built for this very CPU.
has_pext = $(filter avx2 avx512,$(shell "$(BINARY)" cpu | head -n 1))
bench: build
	@RUSTFLAGS="-C target-cpu=native" $(CARGO) bench --locked --bench speed \
		--target-dir "$(CARGO_TARGET_DIR)/native" $(if $(has_pext),--features cozy-chess/pext) -- "$(BINARY)"

install: build
	@umask 022 && mkdir -p "$(bindir)" "$(mandir)" "$(bashdir)" "$(zshdir)" "$(fishdir)"
	@install -m 755 "$(BINARY)" "$(bindir)/CHESS"
	@umask 022 && "$(BINARY)" manual --force "$(mandir)"
	@umask 022 && "$(BINARY)" completions bash > "$(bashdir)/CHESS"
	@umask 022 && "$(BINARY)" completions zsh > "$(zshdir)/_CHESS"
	@umask 022 && "$(BINARY)" completions fish > "$(fishdir)/CHESS.fish"
	@echo "Installed $(bindir)/CHESS, its man pages and its shell completions."
	$(if $(DESTDIR)$(call on_path,$(prefix)),,@echo 'Put it on your path with: export PATH="$(bindir):$$PATH"')

uninstall:
	@test -e "$(bindir)/CHESS" || echo "There is no CHESS in $(bindir). Was it installed with another PREFIX?"
	rm -f "$(bindir)/CHESS" "$(mandir)/CHESS.1" "$(mandir)"/CHESS-*.1
	rm -f "$(bashdir)/CHESS" "$(zshdir)/_CHESS" "$(fishdir)/CHESS.fish"

clean:
	@$(CARGO) clean $(CARGO_FLAGS)
