"""What the dialect's operations mean, on Python integers."""
from math import isqrt, prod

from curves import ED25519
from fields import MODULI

P = MODULI["pallas"]


def bits_of(x, count, msb_first):
    bits = [x >> i & 1 for i in range(count)]
    return bits[::-1] if msb_first else bits


def lin_inter(s, y0, y1, alpha):
    return (y0 + (y1 - y0) * (s - alpha) * pow(2 * s, -1, P)) % P


def cosets(count, omega, x):
    powers = [pow(omega, x % 2**count * 2**i, P) for i in range(count)]
    return [[s, -s % P, bit] for s, bit in zip(powers, bits_of(x, count, True))]


def _repeat(values, counts):
    return [value for value, count in zip(values, counts, strict=True) for _ in range(count)]


def _cut(values, sizes):
    rest = iter(values)
    return [[next(rest) for _ in range(size)] for size in sizes]


def gate_argument(selectors, sizes, constraints, theta):
    pairs = zip(_repeat(selectors, sizes), constraints, strict=True)
    return sum(theta**k * q * c for k, (q, c) in enumerate(pairs)) % P


def permutation_argument(f, identity, sigma, l0, v, v_zeta, q_last, q_pad, theta):
    def g(column):
        return prod(value + theta[0] * s + theta[1] for value, s in zip(f, column))
    return [value % P for value in (l0 * (1 - v),
                                    (1 - q_last - q_pad) * (v_zeta * g(sigma) - v * g(identity)),
                                    q_last * (v * v - v))]


def lookup_argument(sizes, arrays, theta, beta, gamma, l0, v, q_last, q_blind):
    options, columns, constraints, widths = sizes
    alphas, gate_selectors, ids, inputs, *tables, sorted_values = arrays

    def compress(selectors, table_ids, rows):
        return [q * sum(theta**k * value for k, value in enumerate([table, *row]))
                for q, table, row in zip(selectors, table_ids, rows, strict=True)]

    def product(values, following):
        return prod((1 + beta) * gamma + a + beta * b
                    for a, b in zip(values, following, strict=True))

    masks = [1 - last - blind for last, blind in zip(q_last, q_blind)]
    values = [compress(_repeat([mask * q for q in selectors], options),
                       _repeat(range(1, len(options) + 1), options),
                       _cut(cells, _repeat(columns, options)))
              for mask, selectors, cells in zip(masks, tables[0::2], tables[1::2])]
    looked_up = compress(_repeat(gate_selectors, constraints), ids, _cut(inputs, widths))
    n = len(alphas) + 1
    here, shifted, ends = _cut(sorted_values, [n, n, n - 1])
    step = v[1] * product(here, shifted) - v[0] * product(looked_up, looked_up) * product(*values)
    seams = sum(alpha * (start - end) for alpha, start, end in zip(alphas, here[1:], ends))
    return [value % P for value in (l0 * (1 - v[0]), q_last[0] * (v[0]**2 - v[0]),
                                    masks[0] * step, l0 * seams)]


_WORD = 2**64
_PRIMES = [n for n in range(2, 410) if all(n % d for d in range(2, n))]


def _cube_root(n):
    root = 0
    for bit in reversed(range(n.bit_length() // 3 + 1)):
        root |= 1 << bit if (root | 1 << bit)**3 <= n else 0
    return root


def _mix(x, a, b, c, shifts=False):
    doubled = x * (_WORD + 1)
    return (doubled >> a ^ doubled >> b ^ (x if shifts else doubled) >> c) % _WORD


def sha512_state(words):
    """FIPS 180-4 on words that are already padded; hashlib pads only whole bytes."""
    state = [isqrt(prime << 128) % _WORD for prime in _PRIMES[:8]]
    for start in range(0, len(words), 16):
        w = words[start:start + 16]
        while len(w) < 80:
            w.append((_mix(w[-2], 19, 61, 6, True) + w[-7] + _mix(w[-15], 1, 8, 7, True) + w[-16])
                     % _WORD)
        a, b, c, d, e, f, g, h = state
        for word, prime in zip(w, _PRIMES, strict=True):
            t1 = h + _mix(e, 14, 18, 41) + (e & f ^ ~e & g) + _cube_root(prime << 192) + word
            t2 = _mix(a, 28, 34, 39) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = (t1 + t2) % _WORD, a, b, c, (d + t1) % _WORD, e, f, g
        state = [(old + new) % _WORD for old, new in zip(state, (a, b, c, d, e, f, g, h))]
    return state


def sha512_builtin(r, a, lanes):
    number = sum(value << 255 * i for i, value in enumerate([*r, *a])) + 2**1276
    number += sum(lane << 1020 + 66 * i for i, lane in enumerate(lanes))
    state = sha512_state([number >> 64 * i & _WORD - 1 for i in range(31)] + [1276])
    return sum(word << 64 * i for i, word in enumerate(state)) % ED25519.order
