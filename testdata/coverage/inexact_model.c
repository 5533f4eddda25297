// given: inexact_model.toml
// remedy: no_body.toml
void reorder(double *a);

int main(void) {
  double a[8] = {0};
  reorder(a); // place: call
#pragma omp target map(a) // kernel: inexact-model at=call storage=a function=reorder
  a[0] = 1;
}
