"""Serves compare.c's calls on an NVIDIA GPU: python3 driver_cuda.py PTX

It needs only the CUDA driver, which compiles the PTX for the card. An array form is launched on
each of GRIDS, and all must leave the same block.
"""

import ctypes
import functools
import re
import struct
import sys
from ctypes import byref, c_char_p, c_int, c_uint64, c_void_p
from pathlib import Path

CALL = struct.Struct("9I28s")  # a KernelCall
MAX_THREADS_PER_BLOCK = 0  # a CUfunction_attribute
# Groups, and threads in each, or as many as the kernel's registers allow: one thread, parts of
# warps, whole warps, and more threads than elements.
GRIDS = [(1, 1), (2, 3), (7, 33), (1, 1024), (16, 128), (70000, 1), (300, 1024)]

# The scalar forms are device functions. This kernel calls one for each element.
CALLER = """
.visible .entry each_NAME(.param .u64 r, .param .u64 a, .param .u64 b, .param .u64 size) {
    .reg .u32 %thread, %group, %threads;
    .reg .u64 %offset, %size, %r, %a, %b;
    mov.u32 %thread, %tid.x;
    mov.u32 %group, %ctaid.x;
    mov.u32 %threads, %ntid.x;
    mad.lo.u32 %thread, %group, %threads, %thread;
    cvt.u64.u32 %offset, %thread;
    ld.param.u64 %size, [size];
    ld.param.u64 %r, [r];
    ld.param.u64 %a, [a];
    ld.param.u64 %b, [b];
    mad.lo.u64 %r, %offset, %size, %r;
    mad.lo.u64 %a, %offset, %size, %a;
    mad.lo.u64 %b, %offset, %size, %b;
    call NAME, (ARGUMENTS);
    ret;
}
"""


@functools.cache
def library():
    return ctypes.CDLL("libcuda.so.1")


def cuda(function, *arguments):
    if status := getattr(library(), function)(*arguments):
        name = c_char_p()
        library().cuGetErrorName(status, byref(name))
        raise OSError(f"{function} failed: {(name.value or b'').decode()} ({status})")


def has_gpu():
    count = c_int()
    try:
        cuda("cuInit", 0)
        cuda("cuDeviceGetCount", byref(count))
    except OSError:
        return False
    return count.value > 0


def load(ptx):
    for name, parameters in re.findall(r"\.visible \.func (\w+)\((.*?)\)", ptx, re.S):
        arguments = ["%r", "%a", "%b"][:parameters.count(".param")]
        ptx += CALLER.replace("NAME", name).replace("ARGUMENTS", ", ".join(arguments))
    device, context, module = c_int(), c_void_p(), c_void_p()
    cuda("cuInit", 0)
    cuda("cuDeviceGet", byref(device), 0)
    cuda("cuDevicePrimaryCtxRetain", byref(context), device)
    cuda("cuCtxSetCurrent", context)
    cuda("cuModuleLoadData", byref(module), ptx.encode())
    return module


def find_kernel(module, name):
    """The kernel, and the most threads that a group of it may have."""
    kernel, most = c_void_p(), c_int()
    cuda("cuModuleGetFunction", byref(kernel), module, name.encode())
    cuda("cuFuncGetAttribute", byref(most), MAX_THREADS_PER_BLOCK, kernel)
    return kernel, most.value


def launch(kernel, grid, block, offsets, last):
    """The block after kernel(the addresses of those limbs..., last)."""
    memory, size = c_uint64(), ctypes.c_size_t(len(block))
    cuda("cuMemAlloc_v2", byref(memory), size)
    cuda("cuMemcpyHtoD_v2", memory, block, size)
    values = [c_uint64(memory.value + 8 * offset) for offset in offsets] + [c_uint64(last)]
    parameters = (c_void_p * len(values))(*map(ctypes.addressof, values))
    cuda("cuLaunchKernel", kernel, grid[0], 1, 1, grid[1], 1, 1, 0, None, parameters, None)
    changed = ctypes.create_string_buffer(len(block))
    cuda("cuMemcpyDtoH_v2", changed, memory, size)
    cuda("cuMemFree_v2", memory)
    return changed.raw


def serve(module, requests, answers):
    while call := requests.read(CALL.size):
        _, operands, over_arrays, limbs, count, *offsets, length, name = CALL.unpack(call)
        name = "fp_" + name.split(b"\0")[0].decode()
        block = requests.read(8 * length)
        if over_arrays:
            kernel, most = find_kernel(module, name)
            changed = [launch(kernel, (groups, min(threads, most)), block, offsets[:operands + 1],
                              count) for groups, threads in GRIDS]
            if odd := [grid for grid, other in zip(GRIDS, changed) if other != changed[0]]:
                sys.exit(f"{name} of {count} elements differs between {GRIDS[0]} and {odd}")
        else:
            kernel, most = find_kernel(module, "each_" + name)
            threads = max(size for size in range(1, most + 1) if count % size == 0)
            changed = [launch(kernel, (count // threads, threads), block, offsets, 8 * limbs)]
        answers.write(changed[0])
        answers.flush()


if __name__ == "__main__":
    serve(load(Path(sys.argv[1]).read_text()), sys.stdin.buffer, sys.stdout.buffer)
