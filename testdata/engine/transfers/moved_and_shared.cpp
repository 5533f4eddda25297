// Each copy back is read by a reallocation or by another thread, so needless-transfer is silent.
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#include <semaphore.h>
#include <vector>

constexpr int n = 20000;
static double published[n];
static sem_t ready;

static void *print(void *) {
  sem_wait(&ready);
  std::printf("%f\n", published[0]);
  return nullptr;
}

int main() {
  pthread_t printer;
  pthread_create(&printer, nullptr, print, nullptr);
#pragma omp target teams loop map(tofrom: published)
  for (int i = 0; i < n; i++)
    published[i] += 1;
  sem_post(&ready);
  pthread_join(printer, nullptr);

  std::vector<double> grown(n);
  double *a = static_cast<double *>(std::calloc(n, sizeof *a)), *b = grown.data();
#pragma omp target teams loop map(tofrom: a[0:n], b[0:n])
  for (int i = 0; i < n; i++)
    b[i] += ++a[i];
  a = static_cast<double *>(std::realloc(a, 2 * n * sizeof *a));
  grown.push_back(1);
  std::printf("%f\n", a[0] + grown[0]);
}
