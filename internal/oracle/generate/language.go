package generate

import "errors"

// A Language is what programs are written in. It can be the value of a command-line flag.
type Language int

// The languages.
const (
	C Language = iota
	CPP
)

func (l Language) String() string { return [...]string{"c", "c++"}[l] }

// Extension ends the name of a source file.
func (l Language) Extension() string { return [...]string{".c", ".cpp"}[l] }

// Type names the choices in a help text.
func (l Language) Type() string { return "c|c++" }

// Set reads a language's name.
func (l *Language) Set(name string) error {
	for _, known := range []Language{C, CPP} {
		if name == known.String() {
			*l = known
			return nil
		}
	}
	return errors.New("the languages are c and c++")
}

// flags are for omplint as well as for the compiler.
func (l Language) flags() []string { return [...][]string{nil, {"-std=c++17"}}[l] }

func (l Language) driver() []string { return [...][]string{nil, {"--driver-mode=g++"}}[l] }
