#include <field.h>

int main(void) {
  double field[64] = {0};
  upload(field, 64);
  relax(field, 64);
  download(field, 64);
  double middle = field[32];
  release(field, 64);
  return middle != 16;
}
