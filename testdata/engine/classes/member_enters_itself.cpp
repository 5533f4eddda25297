// options: -- -fopenacc
// Nothing puts a Plate on the device, but its member puts itself there.
struct Gauge {
  double value = 0, offset = 0;
  Gauge() {
#pragma acc enter data copyin(this[0:1])
  }
  ~Gauge() {
#pragma acc exit data delete(this[0:1])
  }
};

struct Plate {
  int id = 0;
  Gauge gauge;
  void reset() {
#pragma acc serial present(gauge)
    gauge.value = id;
  }
};

// With a main, an object that nothing maps is known to be absent in a method that no path reaches.
void later(Plate &plate) { plate.reset(); }
int main() { Plate plate; }
