// Tests of one string, or of one object through methods that are out of sight.
#include <atomic>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#define BEGIN std::vector<double> v(1000); double *a = v.data(); _Pragma("omp target enter data map(to: a[0:1000])")
#define KERNEL _Pragma("omp target") for (int i = 0; i < 1000; i++) a[i] += 1
#define FETCH { _Pragma("omp target update from(a[0:1000])") }
#define END _Pragma("omp target exit data map(delete: a[0:1000])")

void show(double);
bool option(const std::string &name);
struct Settings {
  std::string format() const;
  const std::string &backend() const;
  bool plots() const, checks() const;
};

void spellings(const std::string &mode) {
  BEGIN;
  KERNEL;
  if (mode != "quiet") FETCH;
  if ("plot" == mode || mode.compare("check") == 0 || mode == std::string("dump")) show(a[0]);
  END;
}

void another_string(const std::string &mode, const std::string &format) {
  BEGIN;
  KERNEL;
  if (mode == "plot") FETCH;
  if (format == "plot") show(a[0]); // want: stale-host-read warning
  END;
}

void view(std::string_view mode) {
  BEGIN;
  KERNEL;
  if (mode == "plot") FETCH;
  if (mode == "plot") show(a[0]);
  END;
}

void options_by_name() {
  BEGIN;
  KERNEL;
  if (option("plot")) FETCH;
  if (option("plot")) show(a[0]);
  if (option("check")) show(a[1]); // want: stale-host-read warning
  END;
}

void getters(const Settings &settings) {
  BEGIN;
  KERNEL;
  if (settings.format() == "vtk" || settings.backend() == "host") FETCH;
  if (settings.format() == "vtk") show(a[0]);
  if (settings.backend() == "host") show(a[1]);
  END;
}

void two_getters(const Settings &settings) {
  BEGIN;
  KERNEL;
  if (settings.plots()) FETCH;
  if (settings.checks()) show(a[0]); // want: stale-host-read note
  END;
}

void optional_against_nullopt(std::optional<int> interval) {
  BEGIN;
  KERNEL;
  if (interval.has_value()) FETCH;
  if (interval != std::nullopt) show(a[0]);
  END;
}

void atomic_count() {
  std::atomic<int> launched{0};
  BEGIN;
  KERNEL;
  launched.store(2);
  if (launched == 2) FETCH;
  show(a[0]);
  KERNEL;
  launched = 0;
  if (launched.load() > 0) FETCH;
  show(a[1]); // want: stale-host-read error
  END;
}
