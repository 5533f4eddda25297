#include <stdio.h>
#include <unistd.h>

void twice(int *value);

int main(void) {
  int value;
  FILE *deck = fopen("deck.in", "r");
  if (!deck || fscanf(deck, "%d", &value) != 1) return 4;
  twice(&value);
  printf("process %d\nresult %d\n", getpid(), value);
}
