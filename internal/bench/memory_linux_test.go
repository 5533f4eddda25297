package bench

import (
	"bufio"
	"os/exec"
	"testing"
)

func TestResidentMemoryIsThatOfDescendants(t *testing.T) {
	if before := (family{}).resident(); before != 0 {
		t.Fatalf("with no child, got %d bytes", before)
	}
	// The grandchild holds a variable of this size until its input ends.
	const held = 16 << 20
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `(text=$(head -c 16777216 /dev/zero | tr '\0' x); echo ready; read -r _); true`)
	input, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if got := (family{}).resident(); got < held || got > 8*held {
		t.Errorf("got %d bytes for a grandchild that holds %d", got, held)
	}
	if err := input.Close(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
}
