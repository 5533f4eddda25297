package report

import "omplint/internal/traffic"

// With more kernels than this, the table starts folded even on a page that has no findings.
const mostKernelsUnfolded = 20

type pageTraffic struct {
	Headline string
	IsShort  bool
	Kernels  []pageKernel
}

type pageKernel struct {
	Place, Name, Function string
	ToDevice, ToHost      pageFlow
}

type pageFlow struct {
	Copies []pageCopy
	Remark string
	// Doubtful says that the remark is a warning.
	Doubtful bool
}

type pageCopy struct{ Name, Size, Condition string }

// pageTraffic returns nil for code with no kernel's directive.
func (r *Report) pageTraffic() *pageTraffic {
	if len(r.Traffic) == 0 {
		return nil
	}
	t := &pageTraffic{Headline: traffic.Headline(r.Traffic), IsShort: len(r.Traffic) <= mostKernelsUnfolded}
	for _, k := range r.Traffic {
		t.Kernels = append(t.Kernels, pageKernel{r.pagePlace(k.Span), Visible(k.Name), Visible(k.Function), pageFlowOf(k.ToDevice), pageFlowOf(k.ToHost)})
	}
	return t
}

func pageFlowOf(f traffic.Flow) pageFlow {
	flow := pageFlow{Remark: f.Remark(), Doubtful: f.Incomplete}
	for _, c := range f.Copies {
		flow.Copies = append(flow.Copies, pageCopy{Visible(c.Name), Visible(c.Size()), c.Condition()})
	}
	return flow
}
