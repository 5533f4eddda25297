#include "field.h"
#include <map>
#include <string>
#include <unordered_map>

void by_literal_names() {
  std::map<std::string, Field> fields;
  for (const char *name : {"density", "energy"}) fields.try_emplace(name, 8);
  KERNEL(fields.at("density"));
  KERNEL(fields.at("energy"));
  fields.at("energy").fetch();
  std::printf("%f\n", fields.at("energy").data()[0]);
  std::printf("%f\n", fields.at("density").data()[0]); // want: stale-host-read
}

void by_numbers() {
  std::unordered_map<int, Field> fields;
  KERNEL(fields[3]);
  KERNEL(fields[5]);
  fields[5].fetch();
  std::printf("%f\n", fields[5].data()[0]);
  std::printf("%f\n", fields[3].data()[0]); // want: stale-host-read
}

static std::string name_of(int k) { return "block" + std::to_string(k); }

void by_computed_names(int count) {
  std::map<std::string, Field> fields;
  for (int k = 0; k < count; k++) fields.emplace(name_of(k), Field(8));
  for (auto &entry : fields) KERNEL(entry.second);
  for (std::size_t k = 0; k < fields.size(); k++) fields.at(name_of(k)).fetch();
  for (auto &entry : fields) std::printf("%f\n", entry.second.data()[0]);
  for (std::size_t k = 0; k < fields.size(); k++) KERNEL(fields.at(name_of(k)));
  for (auto &entry : fields) std::printf("%f\n", entry.second.data()[1]); // want: stale-host-read
}

// A fetch under a name that cannot be told from the others may be the one that is needed.
void by_unknown_name(const std::string &name) {
  std::map<std::string, Field> fields;
  KERNEL(fields["density"]);
  fields[name].fetch();
  std::printf("%f\n", fields["density"].data()[0]);
}
