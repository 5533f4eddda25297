// One element stands for all, whatever their number. Each function reads once after a fetch and once before.
#include "field.h"
#include <deque>
#include <list>
#include <memory>
#include <vector>

void vector_of_any_length(int count) {
  std::vector<Field> fields;
  for (int k = 0; k < count; k++) fields.emplace_back(8);
  for (Field &f : fields) KERNEL(f);
  for (Field &f : fields) f.fetch();
  for (Field &f : fields) std::printf("%f\n", f.data()[0]);
  for (Field &f : fields) KERNEL(f);
  for (Field &f : fields) std::printf("%f\n", f.data()[1]); // want: stale-host-read
}

void vector_of_moved_owners() {
  std::vector<Field> fields;
  for (int k = 0; k < 4; k++) fields.push_back(Field(8));
  for (Field &f : fields) KERNEL(f);
  fields[2].fetch();
  std::printf("%f\n", fields[2].data()[0]);
  std::printf("%f\n", fields[3].data()[0]); // want: stale-host-read
}

void vector_of_pointers(int count) {
  std::vector<std::unique_ptr<Field>> fields;
  for (int k = 0; k < count; k++) fields.push_back(std::make_unique<Field>(8));
  for (auto &f : fields) KERNEL(*f), f->fetch();
  for (auto &f : fields) std::printf("%f\n", f->data()[0]);
  for (auto &f : fields) KERNEL(*f);
  for (auto &f : fields) std::printf("%f\n", f->data()[1]); // want: stale-host-read
}

void vector_of_vectors() {
  std::vector<std::vector<double>> rows;
  rows.resize(7);
  for (auto &row : rows) row.resize(16);
  for (auto &row : rows) {
    double *p = row.data();
#pragma omp target map(p[0 : 17]) // want: section-out-of-bounds
    p[0] = 1;
  }
}

void list_of_owners(int count) {
  std::list<Field> fields;
  for (int k = 0; k < count; k++) fields.emplace_back(8);
  for (Field &f : fields) KERNEL(f), f.fetch();
  for (Field &f : fields) std::printf("%f\n", f.data()[0]);
  for (Field &f : fields) KERNEL(f);
  for (Field &f : fields) std::printf("%f\n", f.data()[1]); // want: stale-host-read
}

void deque_of_owners(int count) {
  std::deque<Field> fields;
  for (int k = 0; k < count; k++) fields.emplace_back(8);
  for (std::size_t k = 0; k < fields.size(); k++) KERNEL(fields[k]), fields[k].fetch();
  for (Field &f : fields) std::printf("%f\n", f.data()[0]);
  for (Field &f : fields) KERNEL(f);
  for (Field &f : fields) std::printf("%f\n", f.data()[1]); // want: stale-host-read
}

struct Tile { Field now, next; };

void swap_in_each_element(int count) {
  std::vector<Tile> tiles;
  for (int k = 0; k < count; k++) tiles.emplace_back();
  for (Tile &t : tiles) KERNEL(t.next);
  for (Tile &t : tiles) t.now.swap(t.next);
  for (Tile &t : tiles) std::printf("%f\n", t.next.data()[0]);
  for (Tile &t : tiles) std::printf("%f\n", t.now.data()[0]); // want: stale-host-read
}

// The element that is fetched may be the one that is read, or not.
void one_element_by_input(int count, int chosen) {
  std::vector<Field> fields;
  for (int k = 0; k < count; k++) fields.emplace_back(8);
  for (Field &f : fields) KERNEL(f);
  fields[chosen].fetch();
  std::printf("%f\n", fields[chosen].data()[0]);
}
