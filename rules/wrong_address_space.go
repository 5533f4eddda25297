package rules

import (
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkWrongAddressSpace(c *checker) {
	level := func(e event.WrongSpace) finding.Level { return byCertainty(e.Fault) }
	blame := func(e event.WrongSpace) []cause {
		causes := []cause{{place: e.At, name: e.Name}}
		if e.Misuse == event.FollowedByKernel {
			return []cause{placeCause(e.Launch.Span, e.Fault), placeCause(e.At, e.Fault)}
		}
		if e.Misuse == event.FollowedByHost || e.Misuse == event.UsedAfterUnmap {
			causes = append(causes, cause{place: e.Storage.Born, name: e.Function})
		}
		return causes
	}
	for _, f := range byCause(c.log.WrongSpaces, level, blame) {
		d := c.draftAtLaunch(f.event.Fault, f.level)
		wordMisuse(d, f.event)
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "it is also used here")
		}
		d.report()
	}
}

func wordMisuse(d *draft, e event.WrongSpace) {
	name := quoteOr(e.Name, quoteOr(e.Storage.Name, "a pointer"))
	switch e.Misuse {
	case event.MappedAsHost:
		d.say("%s is a device address here, but {a map clause} takes it for the host's and copies through it", name)
		d.advise("{name it in 'is_device_ptr' or 'has_device_addr' in place of the map clause}")
		d.fail(finding.HostToDevice, finding.Copy, "{the map} takes the device address in %s for a host address", name)
	case event.CalledByKernel:
		d.say("the kernel calls through %s, which holds the host's address of %s", name, functionName(e.Consumer))
		d.advise("{call the function by its name, take its address in device code, or add 'indirect' to its 'declare target'}")
		d.fail(finding.Device, finding.Control, "the kernel jumps to the host's code")
	case event.FollowedByHost:
		d.say("the host follows %s, which points to device memory that the host cannot reach", name)
		d.advise("{copy the data to the host first, with 'omp_target_memcpy' or the like}, or use the pointer in a kernel")
		if call := downloadCall(e.Storage); call != "" {
			d.advise("copy the data to the host first, with %s or the like, or use the pointer in a kernel", call)
		}
		d.fail(finding.Host, finding.Read, "the host uses the device address in %s", name)
	case event.UsedAfterUnmap:
		d.say("the host follows %s after %s has unmapped it", name, quote(e.Revoked.Name))
		d.advise("use it before the unmap, or map it again first")
		d.fail(finding.Host, finding.Read, "the host uses %s, which is no longer mapped", name)
		d.relate(e.Revoked.Span, "it is unmapped here")
	case event.GivenForDevice:
		consumer := quoteOr(e.Consumer, "this")
		d.say("%s holds a host address, but %s needs a device address", name, consumer)
		d.advise("get the device address of {mapped} storage with {'use_device_ptr'}, or allocate it on the device")
		if !d.checker.hasDirectives() && !d.speaksOpenACC() {
			d.advise("pass a block that was allocated on the device")
		}
		d.fail(finding.Device, finding.Read, "%s takes the host address in %s for a device address", consumer, name)
	case event.FollowedByKernel:
		d.say("%s follows a pointer to %s, which is host memory that the device cannot reach", kernelName(e.Launch), quoteOr(e.Storage.Name, "storage"))
		d.advise("pass a device block that holds a copy, also where the pointer lies in a struct, or use managed memory")
		d.fail(finding.Device, finding.Read, "the kernel uses the host address in %s", name)
	case event.NeverAllocated:
		d.say("%s is given %s, which is null or was never set", quote(e.Consumer), name)
		d.advise("allocate it first")
		d.fail(finding.Host, finding.Copy, "%s leads to no storage", name)
	case event.FreedByHost:
		d.say("%s is a device block, but %s frees only the host's memory", name, quote(e.Consumer))
		d.advise("free it with the function that goes with its allocation")
		d.fail(finding.Host, finding.Release, "the host's allocator is given %s", name)
	case event.WrongDirection:
		wordDirection(d, e)
	}
}

// downloadCall names the function that copies some storage to the host, or returns "".
func downloadCall(storage event.Storage) string {
	name, _, _ := strings.Cut(copyStatement(storage.API, false, "", "", ""), "(")
	if storage.Class == event.Static && storage.Tracked {
		return "a copy from its symbol"
	}
	return quoteOr(name, "")
}

var (
	directions = [...]string{"from host to host", "from host to device", "from device to host", "from device to device"}
	// The constants of CUDA and HIP end in these words.
	directionWords = [...]string{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"}
)

func wordDirection(d *draft, e event.WrongSpace) {
	found, c := e.Direction, d.checker
	to, from := quoteOr(found.To, "the destination"), quoteOr(found.From, "the source")
	d.say("%s is told to copy %s, but from %s to %s is %s", quote(e.Consumer), directions[found.Stated], from, to, directions[found.Actual])
	if wrong := found.Stated ^ found.Actual; found.Unknown != 0 {
		end, side := to, "host"
		if wrong == event.DeviceToHost {
			end = from
		}
		if found.Actual&wrong != 0 {
			side = "device"
		}
		d.say("%s is told to copy %s, but %s is %s memory", quote(e.Consumer), directions[found.Stated], end, side)
	}
	d.advise("correct the direction or the pointers")
	if found.Stated^found.Actual == event.DeviceToDevice {
		d.advise("the destination comes first: swap the two pointers, or correct the direction")
	}
	d.fail(finding.Host, finding.Copy, "the direction contradicts the pointers")
	d.relate(e.Inner, "the copy that this call makes")
	if written := c.spelling(found.Kind); strings.HasSuffix(written, directionWords[found.Stated]) && !e.Inner.IsValid() && found.Unknown == 0 {
		right := strings.TrimSuffix(written, directionWords[found.Stated]) + directionWords[found.Actual]
		d.offerText(unsafe, found.Kind, right, "Copy with '"+right+"'")
	}
}
