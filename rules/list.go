package rules

import "omplint/internal/finding"

// UnusedSuppression is the id of the note on a suppression comment that silences nothing. All
// describes it, but Check never reports it: that is for whoever applies the comments.
const UnusedSuppression = "unused-suppression"

// list returns the rules in the order of the manual.
func list() []rule {
	return []rule{
		{"uninit-device-read", finding.Error, checkUninitDeviceRead},
		{"stale-device-read", finding.Error, checkStaleDeviceRead},
		{"stale-host-read", finding.Error, checkStaleHostRead},
		{"lost-host-write", finding.Error, checkLostHostWrite},
		{"section-out-of-bounds", finding.Error, checkSectionOutOfBounds},
		{"access-outside-section", finding.Error, checkAccessOutsideSection},
		{"unmapped-pointer", finding.Error, checkUnmappedPointer},
		{"section-overlap", finding.Error, checkSectionOverlap},
		{"not-mapped", finding.Error, checkNotMapped},
		{"wrong-address-space", finding.Error, checkWrongAddressSpace},
		{"missing-exit-data", finding.Warning, checkMissingExitData},
		{"free-while-mapped", finding.Warning, checkFreeWhileMapped},
		{"device-memory-leak", finding.Warning, checkDeviceMemoryLeak},
		{"device-use-after-free", finding.Error, checkDeviceUseAfterFree},
		{"async-local-escape", finding.Error, checkAsyncLocalEscape},
		{"async-use-after-free", finding.Error, checkAsyncUseAfterFree},
		{"async-host-access", finding.Error, checkAsyncHostAccess},
		{"missing-depend", finding.Error, checkMissingDepend},
		{"concurrent-map", finding.Note, checkConcurrentMap},
		{"kernel-data-race", finding.Error, checkKernelDataRace},
		{"offload-at-exit", finding.Warning, checkOffloadAtExit},
		{"link-offset-section", finding.Warning, checkLinkOffsetSection},
		{"team-private-size", finding.Warning, checkTeamPrivateSize},
		{"needless-transfer", finding.Note, checkNeedlessTransfer},
		{"ignored-directive", finding.Warning, checkIgnoredDirective},
		{UnusedSuppression, finding.Note, nil},
	}
}
