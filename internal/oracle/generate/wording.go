package generate

import "fmt"

// maxSpellings is the most ways in which one test is written.
const maxSpellings = 4

// A wording is the source text of a relation. In it, @ stands before a name of the standard library,
// and $1 and $2 for the positions of its words on the command line.
type wording struct {
	definitions   string   // at file scope
	names         []string // all that definitions declares
	setUp         string   // at the start of main
	parameters    []parameter
	broad, narrow []string // spellings; without any, narrow has those of broad
	claim         string   // tests the atomic flag and lowers it
	raise         string
}

func (r relation) wording(language Language) wording {
	switch r {
	case repeatedStrcmp:
		return argumentWording(`@strcmp(output, "dump") == 0`)
	case repeatedStrncmp:
		return argumentWording(`!@strncmp(output, "dump", 4)`)
	case repeatedAtoi:
		return argumentWording("@atoi(output) > 0")
	case repeatedGetenv:
		return wording{broad: []string{`@getenv("DUMP_FIELDS")`}}
	case constGetter:
		return getterWording(language)
	case stringGetter:
		return classWording("std::string", "output", "argv[$1]", `output_ == "dump"`)
	case nonZero:
		return levelWording("level != 0", "level", "!(level == 0)")
	case positive:
		return levelWording("level > 0", "level >= 1", "!(level <= 0)", "0 < level")
	case optionalValue:
		return wording{
			setUp:      "std::optional<int> level;\nif (argc > $1) level = std::atoi(argv[$1]);",
			parameters: []parameter{named("const std::optional<int> &", "level")},
			broad:      []string{"level", "level.has_value()", "level != std::nullopt"},
		}
	case defaultMode:
		return modeWording()
	case bitMask:
		return maskWording()
	case constantRemainder:
		return remainderWording(fmt.Sprint(constantInterval), "last_step", "")
	case variableRemainder:
		return remainderWording("interval", "interval", "\nif (interval < 1 || interval > 1000) return 1;")
	case atomicFlag:
		return atomicWording(language)
	case loggedFlag:
		return loggingWording()
	case earlyExit:
		return wording{
			setUp:      "const int dry_run = @atoi(argv[$1]);\nif (dry_run) @exit(1);",
			parameters: []parameter{named("int ", "dry_run")},
			broad:      []string{"!dry_run", "dry_run == 0"},
		}
	case clampedBounds:
		return windowWording(language)
	default:
		return wording{}
	}
}

func argumentWording(test string) wording {
	return wording{setUp: "const char *output = argv[$1];", parameters: []parameter{named("const char *", "output")}, broad: []string{test}}
}

func levelWording(spellings ...string) wording {
	return wording{setUp: "const int level = @atoi(argv[$1]);", parameters: []parameter{named("int ", "level")}, broad: spellings}
}

func getterWording(language Language) wording {
	if language == CPP {
		return classWording("int", "level", "std::atoi(argv[$1])", "level_ > 0")
	}
	return wording{
		definitions: "struct options { int level; };\nstatic int dumps(const struct options *options) { return options->level > 0; }",
		names:       []string{"options", "dumps"},
		setUp:       "struct options parsed = {atoi(argv[$1])}, *options = &parsed;",
		parameters:  []parameter{named("const struct options *", "options")},
		broad:       []string{"dumps(options)"},
	}
}

func classWording(memberType, member, value, test string) wording {
	return wording{
		definitions: fmt.Sprintf(`class Options {
public:
  explicit Options(const %s &%s) : %[2]s_(%[2]s) {}
  bool dumps() const { return %[3]s; }

private:
  %[1]s %[2]s_;
};`, memberType, member, test),
		setUp:      fmt.Sprintf("Options options(%s);", value),
		parameters: []parameter{named("const Options &", "options")},
		broad:      []string{"options.dumps()"},
	}
}

func modeWording() wording {
	return wording{
		definitions: "enum mode { QUIET, SUMMARY, FULL };",
		names:       []string{"mode", "QUIET", "SUMMARY", "FULL"},
		setUp: `enum mode output = SUMMARY;
if (argc > $1 && @strcmp(argv[$1], "quiet") == 0) output = QUIET;
else if (argc > $1 && @strcmp(argv[$1], "full") == 0) output = FULL;`,
		parameters: []parameter{named("enum mode ", "output")},
		broad:      []string{"output != QUIET", "output == SUMMARY || output == FULL", "output >= SUMMARY"},
		narrow:     []string{"output == FULL", "output != QUIET && output != SUMMARY"},
	}
}

func maskWording() wording {
	return wording{
		definitions: "enum { PRINT = 1, PLOT = 2 };",
		names:       []string{"PRINT", "PLOT"},
		setUp:       "const unsigned mask = @atoi(argv[$1]);",
		parameters:  []parameter{named("unsigned ", "mask")},
		broad:       []string{"mask & (PRINT | PLOT)", "(mask & (PRINT | PLOT)) != 0"},
		narrow:      []string{"mask & PRINT", "(mask & PRINT) != 0", "(mask & PRINT) == PRINT"},
	}
}

func remainderWording(interval, input, validation string) wording {
	longer := fmt.Sprintf("(%d * %s)", narrowFactor, interval)
	return wording{
		setUp:      "const int " + input + " = @atoi(argv[$1]);" + validation,
		parameters: []parameter{named("int ", input)},
		broad:      []string{"step % " + interval + " == 0", "!(step % " + interval + ")"},
		narrow:     []string{"step % " + longer + " == 0"},
	}
}

func atomicWording(language Language) wording {
	if language == CPP {
		return wording{
			definitions: "std::atomic<bool> pending;",
			setUp:       "pending.store(std::atoi(argv[$1]) != 0);",
			broad:       []string{"pending.load()", "pending", "pending.load(std::memory_order_acquire)"},
			claim:       "pending.exchange(false)",
			raise:       "pending.store(true);",
		}
	}
	return wording{
		definitions: "static atomic_int pending;",
		names:       []string{"pending"},
		setUp:       "atomic_store(&pending, atoi(argv[$1]) != 0);",
		broad:       []string{"atomic_load(&pending)", "pending != 0", "atomic_load_explicit(&pending, memory_order_acquire)"},
		claim:       "atomic_exchange(&pending, 0)",
		raise:       "atomic_store(&pending, 1);",
	}
}

func loggingWording() wording {
	return wording{
		definitions: `int dump_enabled;

static void log_message(const char *format, ...) {
  @va_list arguments;
  va_start(arguments, format);
  @vfprintf(stderr, format, arguments);
  va_end(arguments);
}`,
		names: []string{"dump_enabled", "log_message"},
		setUp: "dump_enabled = @atoi(argv[$1]);",
		broad: []string{"dump_enabled"},
	}
}

func windowWording(language Language) wording {
	w := wording{
		setUp:      "const int first = @atoi(argv[$1]), stop = @atoi(argv[$2]);",
		parameters: []parameter{named("int ", "first"), named("int ", "stop")},
	}
	if language == C {
		w.definitions = "#define min(x, y) ((x) < (y) ? (x) : (y))\n#define max(x, y) ((x) > (y) ? (x) : (y))"
	}
	return w
}
