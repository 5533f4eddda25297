package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// setupType defines what chores work on, and the parser of the command line.
func (w *cppPrinter) setupType() {
	w.note(longStartUp)
	w.snippet(`
struct Setup {
  std::map<std::string, std::string> options;
  std::map<std::string, int> ids;
  std::map<std::string, double> timers;
  std::vector<std::string> names;
  std::vector<double> weights;
  std::string log;

  int option(const std::string &name, int fallback) const {
    const auto found = options.find(name);
    return found == options.end() ? fallback : std::stoi(found->second);
  }
};

Setup parse_options(int argc, char **argv) {
  Setup setup;
  for (int i = 1; i < argc; i++) {
    const std::string word = argv[i];
    const std::size_t equals = word.find('=');
    if (word.compare(0, 2, "--") == 0 && equals != std::string::npos)
      setup.options[word.substr(2, equals - 2)] = word.substr(equals + 1);
  }
  return setup;
}

class ScopedTimer {
public:
  ScopedTimer(Setup &setup, const char *name) : total_(setup.timers[name]) {}
  ~ScopedTimer() { total_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
  double &total_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};`)
}

// optionDefault keeps a correct program correct when an option is left out.
func optionDefault(name string) int { return map[string]int{"n": 64, "steps": 2, countName: 4}[name] }

// A choreKind is a function of a start-up. In its body, $ stands for a small number.
type choreKind struct{ verb, body string }

func choreKinds() []choreKind {
	return []choreKind{
		{"register_species", `for (int i = 0; i < $; i++) {
  const std::string name = "species" + std::to_string(i);
  if (setup.ids.emplace(name, setup.ids.size()).second) setup.names.push_back(name);
}`},
		{"tabulate_weights", `setup.weights.assign(setup.option("order", $), 1.0);
for (std::size_t i = 1; i < setup.weights.size(); i++)
  for (std::size_t j = 0; j < i; j++) setup.weights[i] += setup.weights[j] / (i + j + $);`},
		{"normalise_weights", `double total = 0;
for (double weight : setup.weights) total += weight;
if (total > $)
  for (double &weight : setup.weights) weight /= total;`},
		{"describe_options", `setup.log.clear();
for (const auto &option : setup.options) {
  setup.log += option.first + " = " + option.second;
  setup.log += setup.log.size() > 10 * $ ? "\n" : ", ";
}`},
		{"make_headings", `for (std::string heading : setup.names) {
  for (char &letter : heading) letter = std::toupper(letter);
  if (heading.size() > $) setup.log = heading;
}`},
		{"factor_ranks", `int ranks = setup.option("ranks", 12 * $), factors = 0;
for (int divisor = 2; divisor <= ranks; divisor++)
  while (ranks % divisor == 0) {
    ranks /= divisor;
    factors++;
  }
setup.ids["factors"] = factors;`},
		{"find_time_step", `double step = $;
for (int round = 0; round < 100; round++) {
  const double next = 0.5 * (step + $ / step);
  if (step - next < 1e-9) break;
  step = next;
}
setup.options["dt"] = std::to_string(step);`},
		{"rank_timers", `double slowest = 0;
for (const auto &timer : setup.timers) slowest = std::max(slowest, timer.second);
if (slowest > $) setup.log += "slow start\n";`},
	}
}

func (w *cppPrinter) choreName(s *stmt) string { return fmt.Sprint("housekeeping", w.numbers[s]) }

// choreFunctions defines a chore's functions, and one that calls them all.
func (w *cppPrinter) choreFunctions(s *stmt) {
	random := rand.New(rand.NewPCG(uint64(s.salt), 0))
	var calls []string
	for i := range s.functions {
		kind := pick(random, choreKinds()...)
		name := fmt.Sprintf("%s%d_%d", kind.verb, w.numbers[s], i+1)
		w.timedFunction(name, strings.ReplaceAll(kind.body, "$", fmt.Sprint(3+random.IntN(10))))
		calls = append(calls, name+"(setup);")
	}
	w.timedFunction(w.choreName(s), strings.Join(calls, "\n"))
}

func (w *cppPrinter) timedFunction(name, body string) {
	w.line("")
	w.open("void %s(Setup &setup) {", name)
	w.line("ScopedTimer timer_guard(setup, %q);", name)
	w.snippet(body)
	w.close("}")
}
