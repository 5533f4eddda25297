#include <field.h>

void upload(double *field, int n) {
#pragma omp target enter data map(to : field[0 : n])
}

void download(double *field, int n) {
#pragma omp target update from(field[0 : n])
}

void release(double *field, int n) {
#pragma omp target exit data map(release : field[0 : n])
}
