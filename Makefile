GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := out/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
APIDIFF_VERSION := v0.0.0-20261121134650-e1094eeca1b5
APIDIFF := out/apidiff-$(APIDIFF_VERSION)/apidiff
RELEASE := 1c99f2f
KERNELGEN := internal/engine/rigid/kernelgen
FUZZTIME ?= 20s
RACE ?= $$(go list -f '{{.ImportPath}} {{.Deps}}' ./... | awk '!/hajimehoshi\/ebiten/ { print $$1 }')

.PHONY: help demo web test race lint vet linter generate generated api determinism stranger browser soak quality fuzz bench ci

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

demo: ## Play the demo
	go run ./demo

web: ## Serve the demo to a browser
	go run ./demo/web

test: ## Run the tests
	go test ./...

race: ## Run the short tests under the race detector, less the packages that draw
	CGO_ENABLED=1 go test -race -short $(RACE)

lint: vet linter ## Run gofmt, go vet and golangci-lint
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "run gofmt -w on: $$unformatted"; exit 1; }
	$(GOLANGCI_LINT) run ./...
	cd bench && ../$(GOLANGCI_LINT) run ./...

vet:
	go vet ./...
	GOOS=js GOARCH=wasm go vet ./...
	cd bench && go vet ./...

linter: $(GOLANGCI_LINT)

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

api: $(APIDIFF) ## Fail if the public API has broken since the release
	bash .ci/api "$(CURDIR)/$(APIDIFF)" $(RELEASE)

$(APIDIFF):
	GOBIN="$(CURDIR)/$(@D)" go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

generate: ## Write the general solver's kernels from their description
	cd $(KERNELGEN) && go run .

generated: ## Fail if the kernels are not what make generate would write
	@fresh=$$(mktemp -d) && trap 'rm -r "$$fresh"' EXIT && (cd $(KERNELGEN) && go vet . && go run . -to "$$fresh") && \
	for file in "$$fresh"/*; do cmp "$$file" "$(KERNELGEN)/../$${file##*/}" || { echo "run make generate"; exit 1; }; done

determinism: ## Compare checksums on amd64, 386, arm64 and wasm (needs qemu-user and Node)
	BALLAST_DETERMINISM=1 BALLAST_REQUIRE_TOOLS=1 go test -count=1 -timeout=30m $(SHORT) -v ./internal/test/determinism

stranger: ## Use the module from outside the checkout, and cross-compile it
	BALLAST_STRANGER=1 go test -count=1 -timeout=30m -v -run 'Stranger|CrossCompiles' ./internal/test/repotest

browser: ## Play the demo in Chromium: by touch on a phone, and between two peers
	BALLAST_BROWSER=1 BALLAST_REQUIRE_TOOLS=1 go test -count=1 -timeout=30m -v -run InBrowser ./demo

soak: ## Run a million ticks of every feature, 6,000 pile-ups, 100,000 of ships that split and weld, 20,000 of players who roam levels online, and 100,000 between four peers on a bad network
	BALLAST_SOAK=1 go test -count=1 -timeout=30m -v -run 'Soak|CollisionsMakeNoEnergy' ./internal/test/promises
	BALLAST_SOAK=1 go test -count=1 -timeout=30m -v -run Soak ./plugin/assembly
	BALLAST_SOAK=1 go test -count=1 -timeout=30m -v -run PlayersRoamOnline ./ldtk
	go test -count=1 -timeout=30m -run FourPeers ./plugin/netplay -soak 100000

quality: ## Hold the scenes of turning bodies and hinges to their figures at full size
	BALLAST_FULL_SIZE=1 go test -count=1 -timeout=30m -v -run Quality ./internal/test/scenes

fuzz: ## Fuzz each parser for FUZZTIME (20s)
	@grep -r --include='*_test.go' '^func Fuzz' . | sed -E 's|/[^/]*:func ([A-Za-z0-9_]+).*| \1|' | while read -r folder target; do \
		echo "$$folder $$target"; \
		(cd "$$folder" && go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME)) || exit 1; \
	done

bench: ## Measure Ballast beside other engines, and rewrite the tables
	cd bench && go run . -write

ci: ## Run all that a change must pass, installing what is missing
	bash .ci/run
