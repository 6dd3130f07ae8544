// Its times are those of starting and ending a run.
[[circuit]] unsigned add([[private_input]] unsigned a, [[private_input]] unsigned b) {
    return a + b;
}
