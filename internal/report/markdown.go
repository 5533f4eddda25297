package report

import (
	"regexp"
	"strings"
)

// phrase is a stretch of a message: prose, or code that the message quotes.
type phrase struct {
	Text   string
	IsCode bool
}

// quotation does not take the apostrophe of "the device's" for the start of one.
var quotation = regexp.MustCompile("\\B'[^']+'\\B|`[^`]+`")

func phrases(message string) []phrase {
	message = Visible(message)
	var parts []phrase
	done := 0
	for _, match := range quotation.FindAllStringIndex(message, -1) {
		parts = append(parts, phrase{Text: message[done:match[0]]}, phrase{message[match[0]+1 : match[1]-1], true})
		done = match[1]
	}
	if done < len(message) {
		parts = append(parts, phrase{Text: message[done:]})
	}
	return parts
}

// Markdown renders as the message reads: it makes no link, picture, tag or mention.
func Markdown(message string) string {
	var b strings.Builder
	for _, part := range phrases(message) {
		if part.IsCode {
			b.WriteString(codeSpan(part.Text))
		} else {
			b.WriteString(unlinked(markup.ReplaceAllString(part.Text, `\$0`)))
		}
	}
	return b.String()
}

var markup = regexp.MustCompile("[\\\\`*_[\\]<>&#|~$]")

// unlinked breaks mentions and bare addresses with a word joiner, since GitHub looks for them
// after it has undone the escapes.
func unlinked(text string) string {
	const joiner = "&#8288;"
	return strings.NewReplacer("@", "@"+joiner, "://", ":"+joiner+"//", "www.", "www"+joiner+".").Replace(text)
}

func codeSpan(code string) string {
	fence := "`"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	if fence != "`" {
		code = " " + code + " "
	}
	return fence + code + fence
}
