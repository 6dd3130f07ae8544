// A handler takes a public base that the exception has once, by reference or by pointer.
// RUN: private [0] => 0
// RUN: private [1] => 104
// RUN: private [2] => 205
// RUN: private [3] => 1000
// RUN: private [4] => 1000
// RUN: private [5] => 504
// RUN: private [6] => 600
// RUN: private [7] => 405
// RUN: private [8] => 801
// RUN: private [9] => 300
// RUN: private [10] => 901
struct Root {
    long root = 1;
};
struct Left : virtual Root {
    long left = 2;
};
struct Right : virtual Root {
    long right = 3;
};
struct Diamond : Left, Right {
    Diamond() {
        root = 4;
    }
};

struct Plain {
    long plain = 5;
};
struct Padding {
    long padding = 6;
};
struct Second : Padding, Plain {};
struct Other : Plain {};
struct Twice : Second, Other {};
struct Hidden : private Plain {};

static Diamond diamond;
static const Second second;

struct Thrower {
    virtual long run(int) const {
        return 0;
    }
};

struct Objects : Thrower {
    long run(int x) const override {
        switch (x) {
        case 1:
            throw Diamond();
        case 2:
            throw Second();
        case 3:
            throw Twice();
        default:
            throw Hidden();
        }
    }
};

struct Pointers : Thrower {
    long run(int x) const override {
        switch (x) {
        case 5:
            throw &diamond;
        case 6:
            throw static_cast<Diamond *>(nullptr);
        case 7:
            throw &second;
        case 8:
            throw "text";
        case 9:
            throw nullptr;
        default:
            throw &diamond.left;
        }
    }
};

[[circuit]] long run([[private_input]] int x) {
    const Thrower none;
    const Objects objects;
    const Pointers pointers;
    const Thrower *thrower = x == 0  ? &none
                             : x < 5 ? static_cast<const Thrower *>(&objects)
                                     : &pointers;
    try {
        return thrower->run(x);
    } catch (const Root &root) {
        return 100 + root.root;
    } catch (Plain plain) {
        return 200 + plain.plain;
    } catch (Plain *plain) {
        return plain ? -1 : 300;
    } catch (const Plain *plain) {
        return 400 + plain->plain;
    } catch (Root *root) {
        return root ? 500 + root->root : 600;
    } catch (const char *text) {
        return 700 + text[1];
    } catch (void *address) {
        return 900 + (address == &diamond.left);
    } catch (...) {
        return 1000;
    }
}
