// flags: -std=c++17
struct Buffer {
  explicit Buffer(int n = 8);
  Buffer(const Buffer &);
  Buffer &operator=(const Buffer &);
  ~Buffer();
  double *data() const;
  double *p;
};
Buffer make();
bool accept(Buffer copy);
void use(const void *);

struct Holder {
  int n = 3;
  Buffer scratch;
  Buffer sized{n};
};

void implicit_members() {
  Holder a;
  Holder b = a;
  a = b;
}

void temporaries(bool flag) {
  use(make().data());
  const Buffer &kept = make();
  if (flag && accept(kept)) return;
}

Buffer named_result() {
  Buffer b(2);
  return b;
}

struct Tag { long id; };
struct Shape {
  virtual ~Shape() = default;
  virtual int sides() const = 0;
};
struct Square : Tag, Shape {
  Square() : Tag{7} {}
  int sides() const override { return id; }
};

int hierarchy() {
  Square *square = new Square;
  Tag *tag = square;
  Shape *shape = square;
  int n = shape->sides() + square->Square::sides();
  square = dynamic_cast<Square *>(shape);
  delete shape;
  return n;
}

void arrays(int n) {
  double *zeroed = new double[n]();
  auto rows = new int[n][3];
  int *one = new int(n);
  delete[] zeroed;
}

void exceptions(int n) {
  Buffer outer;
  try {
    Buffer inner;
    if (n) throw n;
    make();
  } catch (int) {
    throw;
  }
}

Buffer global(1);
Buffer &instance() {
  static Buffer only;
  return only;
}
