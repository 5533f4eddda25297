package traffic

import "strconv"

// ByteCount writes a size as in "80,000 bytes".
func ByteCount(bytes int64) string {
	if bytes == 1 {
		return "1 byte"
	}
	digits := strconv.FormatInt(bytes, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits + " bytes"
}
