// Virtual calls, casts and lifetimes of objects that a private value chooses.
// RUN: private [0, 5] => 0 -1 0 1 105 99 50 1
// RUN: private [2, 7] => 294 7 67 0 105 7 50 11
// RUN: private [1, -1] => exit 1 at "throw side" "throws"
#include <exception>
#include <typeinfo>

struct Results {
    long values[8];
};

static int destroyed;

struct Shape {
    virtual ~Shape() {
        destroyed += 1;
    }
    virtual long area() const = 0;
    long doubled() const {
        return 2 * area();
    }
};

struct Named : std::exception {
    virtual char initial() const {
        return '?';
    }
};

struct Square : virtual Shape {
    int side;
    explicit Square(int side) : side(side) {
        if (side < 0) {
            throw side;
        }
    }
    ~Square() override {
        destroyed += 10;
    }
    long area() const override {
        return side * side;
    }
};

struct Cube final : Named, Square {
    using Square::Square;
    long area() const override {
        return 6 * Square::area();
    }
    char initial() const override {
        return 'C';
    }
};

struct Point : Shape {
    long area() const override {
        return 0;
    }
};

struct Counter {
    int count;
    explicit Counter(int start) : count(start) {
    }
    ~Counter() {
        destroyed = -1;
    }
} global(destroyed + 50);

static int first_seen(int value) {
    static Counter seen(value);
    return seen.count;
}

[[circuit]] Results choose([[private_input]] int kind, [[private_input]] int side) {
    Shape *shape = kind == 0   ? static_cast<Shape *>(new Point)
                   : kind == 1 ? new Square(side)
                               : new Cube(side);
    if (kind) {
        first_seen(side);
    }
    auto *square = dynamic_cast<Square *>(shape);
    auto *named = dynamic_cast<Named *>(shape);
    long (Shape::*measure)() const = side > 5 ? &Shape::area : &Shape::doubled;
    Results results = {{(shape->*measure)(), square ? square->side : -1,
                        named ? named->initial() : 0, typeid(*shape) == typeid(Point),
                        *typeid(side).name(), first_seen(99), global.count}};
    delete shape;
    results.values[7] = destroyed;
    return results;
}
