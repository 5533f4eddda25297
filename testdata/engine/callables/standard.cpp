// Each function runs a kernel through a library, reads after a fetch, and reads again with none.
#include "../containers/field.h"
#include <algorithm>
#include <functional>
#include <mutex>
#include <thread>
#include <variant>
#include <vector>

static void compute(Field &f) { KERNEL(f); }
static void fetch(Field &f) { f.fetch(); }

void by_function() {
  Field a;
  std::function<void(Field &)> step = KERNEL, finish = [](Field &f) { f.fetch(); };
  step(a), finish(a);
  std::printf("%f\n", a.data()[0]);
  step(a);
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void by_table_of_closures() {
  Field a, b;
  const std::function<void()> tasks[] = {[&] { KERNEL(a); }, [&] { KERNEL(b); }, [&] { a.fetch(); }};
  for (const auto &task : tasks) task();
  std::printf("%f\n", a.data()[0]);
  std::printf("%f\n", b.data()[0]); // want: stale-host-read
}

void by_table_of_one() {
  Field a;
  const std::function<void()> tasks[] = {[&] { KERNEL(a); }};
  for (const auto &task : tasks) task();
  std::printf("%f\n", a.data()[0]); // want: stale-host-read
}

void by_invoke() {
  Field a;
  std::invoke(compute, a), std::invoke(fetch, a);
  std::printf("%f\n", a.data()[0]);
  std::invoke(compute, a);
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void by_bind() {
  Field a;
  auto step = std::bind(KERNEL, std::ref(a));
  auto finish = std::bind(fetch, std::placeholders::_1);
  step(), finish(a);
  std::printf("%f\n", a.data()[0]);
  step();
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void by_for_each(int count) {
  std::vector<Field> fields(count);
  std::for_each(fields.begin(), fields.end(), KERNEL);
  std::for_each(fields.begin(), fields.end(), [](Field &f) { f.fetch(); });
  for (Field &f : fields) std::printf("%f\n", f.data()[0]);
  std::for_each(fields.begin(), fields.end(), KERNEL);
  for (Field &f : fields) std::printf("%f\n", f.data()[1]); // want: stale-host-read
}

struct Stepper {
  void operator()(Field *f) { KERNEL(*f); }
  void operator()(int) {}
};

void by_visit() {
  Field a;
  std::variant<int, Field *> either = &a;
  std::visit(Stepper(), either), a.fetch();
  std::printf("%f\n", a.data()[0]);
  std::visit(Stepper(), either);
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void by_call_once() {
  Field a;
  std::once_flag once;
  std::call_once(once, [&] { KERNEL(a); });
  a.fetch();
  std::call_once(once, [&] { KERNEL(a); });
  std::printf("%f\n", a.data()[0]);
  std::once_flag again;
  std::call_once(again, [&] { KERNEL(a); });
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void by_thread() {
  Field a;
  std::thread worker([&] { KERNEL(a), a.fetch(); });
  worker.join();
  std::printf("%f\n", a.data()[0]);
  std::thread(KERNEL, std::ref(a)).join();
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

static void timed(const std::function<void()> &work) { work(); }

void by_one_timer_inside_another() {
  Field a;
  timed([&] { KERNEL(a), timed([&] { a.fetch(); }); });
  std::printf("%f\n", a.data()[0]);
  timed([&] { timed([&] { KERNEL(a); }); });
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void run_some_time(const std::function<void()> &);

// What is not followed may do what its body does.
void by_code_out_of_sight() {
  Field a;
  KERNEL(a);
  run_some_time([&] { a.fetch(); });
  std::printf("%f\n", a.data()[0]);
}
