// options: -- -fopenacc
// An array of points on the device says nothing of the point that a Probe holds.
struct Point {
  double x = 0, y = 0;
};

void send(Point *points, int n) {
#pragma acc enter data copyin(points[0:n])
}

struct Probe {
  int id = 0;
  Point tip;
  void reset() {
#pragma acc serial present(tip) // want: not-mapped
    tip.x = id;
  }
};

void later(Probe &probe) { probe.reset(); }
int main() { Probe probe; }
