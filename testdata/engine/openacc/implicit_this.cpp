// options: -- -fopenacc
// The implicit copy of an object brings back nothing new, unless the kernel writes a member.
struct Ramp {
  double slope = 1, last = 0;
  int rows = 4;

  int reads_members(double *a) {
#pragma acc parallel loop async present(a[0:8])
    for (int i = 0; i < 8; i++) a[i] = slope * i;
    int seen = rows;
#pragma acc wait
    return seen;
  }
  double writes_a_member() {
#pragma acc serial async
    last = slope;
    double seen = last; // want: async-host-access
#pragma acc wait
    return seen;
  }
  void host_writes(double *a) {
#pragma acc parallel loop async present(a[0:8])
    for (int i = 0; i < 8; i++) a[i] = slope * i;
    rows = 5; // want: async-host-access
#pragma acc wait
  }
};

int main() {
  double a[8];
  Ramp ramp;
#pragma acc data copyout(a)
  {
    ramp.reads_members(a);
    ramp.writes_a_member();
    ramp.host_writes(a);
  }
}
