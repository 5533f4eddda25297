#include <stdio.h>
#include <stdlib.h>

struct block { double *cells; struct block *next; };

static struct block *make(int count, int n) {
  struct block *head = NULL;
  for (int k = 0; k < count; k++) {
    struct block *b = malloc(sizeof *b);
    double *cells = b->cells = calloc(n, sizeof(double));
#pragma omp target enter data map(to : cells[0 : n])
    b->next = head;
    head = b;
  }
  return head;
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  struct block *head = make(argc, n);
  for (struct block *b = head; b; b = b->next) {
    double *cells = b->cells;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) cells[i] = i;
#pragma omp target update from(cells[0 : n])
  }
  for (struct block *b = head; b; b = b->next) printf("%f\n", b->cells[0]);
  for (struct block *b = head; b; b = b->next) {
    double *cells = b->cells;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) cells[i] += i;
  }
  for (struct block *b = head; b; b = b->next) printf("%f\n", b->cells[1]); // want: stale-host-read
  for (struct block *b = head; b; b = b->next) {
    double *cells = b->cells;
#pragma omp target exit data map(delete : cells[0 : n])
  }
}
