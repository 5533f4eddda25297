// options: -- -std=c++20
// When the block of each kind of owner dies.
#include <memory>
#include <mpi.h>
#include <span>
#include <string>
#include <vector>

#define SEND(p, r) MPI_Isend(p, 1, MPI_BYTE, 0, 0, MPI_COMM_WORLD, r)

void unique_dies(MPI_Request *r) {
  auto p = std::make_unique<int[]>(4);
  SEND(p.get(), r); // want: async-local-escape
}

void unique_reset(MPI_Request *r) {
  std::unique_ptr<int> p(new int(1));
  SEND(&*p, r);
  p.reset(); // want: async-use-after-free
}

std::unique_ptr<int[]> unique_handed_over(MPI_Request *r) {
  auto p = std::make_unique<int[]>(4);
  SEND(&p[1], r);
  auto q = std::move(p);
  return q;
}

int *unique_released(MPI_Request *r) {
  auto p = std::make_unique<int>(1);
  SEND(p.get(), r);
  return p.release();
}

void last_shared_owner_dies(MPI_Request *r) {
  auto p = std::make_shared<int>(1);
  auto q = p;
  SEND(q.get(), r); // want: async-local-escape
}

void another_shared_owner_lives(std::shared_ptr<int> &kept, MPI_Request *r) {
  auto p = std::make_shared<int>(1);
  SEND(p.get(), r);
  kept = p;
}

void shared_owner_in_a_vector(std::vector<std::shared_ptr<int>> &kept, MPI_Request *r) {
  auto p = std::make_shared<int>(1);
  SEND(p.get(), r);
  kept.push_back(p);
}

void shared_with_the_caller(std::shared_ptr<int> p, MPI_Request *r) {
  auto q = p;
  SEND(q.get(), r);
}

void string_dies(MPI_Request *r) {
  std::string s("message");
  SEND(s.c_str(), r); // want: async-local-escape
}

void string_moved_away(std::string &kept, MPI_Request *r) {
  std::string s(1000, 'x');
  SEND(s.data(), r);
  kept = std::move(s);
}

void span_of_a_local(MPI_Request *r) {
  std::vector<int> v{1, 2};
  std::span<int> view(v);
  SEND(view.data(), r); // want: async-local-escape
}

void span_of_the_callers(std::vector<int> &v, MPI_Request *r) {
  std::span<int> view(v);
  SEND(view.data(), r);
}

void element_sent_while_the_vector_grows() {
  std::vector<int> v;
  MPI_Request r[2];
  for (int i = 0; i < 2; i++) {
    v.push_back(i); // want: async-use-after-free
    SEND(&v.back(), &r[i]);
  }
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
}

void requests_in_a_vector(int peers) {
  std::vector<int> v(peers);
  std::vector<MPI_Request> requests;
  for (int i = 0; i < peers; i++) {
    MPI_Request r;
    SEND(&v[i], &r);
    requests.push_back(r);
  }
  MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
}

void requests_made_in_place() {
  int a = 1, b = 2;
  std::vector<MPI_Request> requests;
  SEND(&a, &requests.emplace_back());
  SEND(&b, &requests.emplace_back());
  MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
}

void one_vector_for_each_peer(int peers) {
  std::vector<std::vector<int>> out(peers);
  std::vector<MPI_Request> requests(peers);
  for (int i = 0; i < peers; i++) {
    out[i].resize(8);
    SEND(out[i].data(), &requests[i]);
  }
  MPI_Waitall(peers, requests.data(), MPI_STATUSES_IGNORE);
}
