package model

import (
	"maps"
	"slices"
)

// API is one library. Queues and events of APIs with different names never order each other.
type API struct {
	Name  string // "cuda"
	Title string // "CUDA"
	// DefaultQueueBlocks says that queue 0 and the queues made with Blocking wait for each other,
	// unless the build defines the macro PerThreadMacro.
	DefaultQueueBlocks bool
	PerThreadMacro     string
	// OutOfOrder says that a queue whose creation is not in sight may run its work in any order.
	OutOfOrder bool
	// NumberedQueues says that the program names its queues by numbers, and that each is a stream of CUDA's or HIP's too.
	NumberedQueues bool
	// EndsAtExit says that the runtime registers its own shutdown when it is first used.
	EndsAtExit bool
	// WaitHint is a statement that waits for a queue, with "{}" in place of the queue.
	WaitHint string
	// FreeHint frees the block "{}". UploadHint and DownloadHint copy "{size}" bytes "{from}" one pointer "{to}" another.
	FreeHint, UploadHint, DownloadHint string
	// ReturnsStatus says that an integer result which a model does not set is 0 unless the call fails.
	ReturnsStatus bool
	// SystemOnly says that its models do not stand for the program's own functions of the same names.
	SystemOnly bool
	// InDialect says that the library works through CUDA or HIP, whichever the program is written in. Its models do
	// not apply to other programs, nor to a build that has one of the macro definitions in Unless.
	InDialect bool
	Unless    []string
}

// readAPI reads one [api.NAME] table. For an API that s has already, the table may only give prefixes.
func (s *Set) readAPI(table *value) *API {
	api := &API{Name: table.key, Title: table.key}
	texts := map[string]*string{
		"title":            &api.Title,
		"wait-hint":        &api.WaitHint,
		"free-hint":        &api.FreeHint,
		"upload-hint":      &api.UploadHint,
		"download-hint":    &api.DownloadHint,
		"per-thread-macro": &api.PerThreadMacro,
	}
	flags := map[string]*bool{
		"returns-status":       &api.ReturnsStatus,
		"system-only":          &api.SystemOnly,
		"in-dialect":           &api.InDialect,
		"default-queue-blocks": &api.DefaultQueueBlocks,
		"numbered-queues":      &api.NumberedQueues,
		"out-of-order":         &api.OutOfOrder,
		"ends-at-exit":         &api.EndsAtExit,
	}
	keys := slices.AppendSeq([]string{"prefixes", "unless"}, maps.Keys(texts))
	table.allow(slices.AppendSeq(keys, maps.Keys(flags))...)
	if declared := s.apis[api.Name]; declared != nil {
		if i := slices.IndexFunc(table.items, func(item *value) bool { return item.key != "prefixes" }); i >= 0 {
			fail(table.items[i].line, "the API %q is already declared; to add functions to it, leave its table empty", api.Name)
		}
		return declared
	}
	for _, item := range table.items {
		switch {
		case texts[item.key] != nil:
			*texts[item.key] = item.str().value
		case flags[item.key] != nil:
			*flags[item.key] = item.boolean()
		case item.key == "unless":
			for _, definition := range item.strs() {
				api.Unless = append(api.Unless, definition.value)
			}
		}
	}
	s.apis[api.Name] = api
	return api
}
