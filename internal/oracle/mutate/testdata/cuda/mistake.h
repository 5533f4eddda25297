// The program's argument names the mistake to make, if any.
inline const char *chosen_mistake = "";
inline bool mistake(const char *name) { return strcmp(name, chosen_mistake) == 0; }

inline void expect(bool right) {
  if (!right)
    _Exit(3);
}

void run();

int main(int argc, char **argv) {
  if (argc > 1)
    chosen_mistake = argv[1];
  run();
}
