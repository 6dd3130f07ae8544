#include "kernels/emit/arrays.h"

typedef struct {
    Value thread; // within its group
    Value group;
    Value group_size;
    Value grid_size; // in threads
} Position;

static Value read_register(Emitter *e, const char *intrinsic) {
    return LLVMBuildZExt(e->builder, call_intrinsic(e, intrinsic, NULL, NULL, 0), e->index, "");
}

static Position nvptx_position(Emitter *e) {
    Position at = {0};
    at.thread = read_register(e, "llvm.nvvm.read.ptx.sreg.tid.x");
    at.group = read_register(e, "llvm.nvvm.read.ptx.sreg.ctaid.x");
    at.group_size = read_register(e, "llvm.nvvm.read.ptx.sreg.ntid.x");
    Value groups = read_register(e, "llvm.nvvm.read.ptx.sreg.nctaid.x");
    at.grid_size = LLVMBuildMul(e->builder, groups, at.group_size, "");
    return at;
}

static Value read_dispatch_packet(Emitter *e, unsigned offset, unsigned bits) {
    Value packet = call_intrinsic(e, "llvm.amdgcn.dispatch.ptr", NULL, NULL, 0);
    Value address = offset_pointer(e, packet, index_constant(e, offset), 1);
    Value field = LLVMBuildLoad2(e->builder, integer_type(e, bits), address, "");
    return LLVMBuildZExt(e->builder, field, e->index, "");
}

static Position amdgpu_position(Emitter *e) {
    enum { WORKGROUP_SIZE_X = 4, GRID_SIZE_X = 12 }; // offsets in HSA's dispatch packet
    Position at = {0};
    at.thread = read_register(e, "llvm.amdgcn.workitem.id.x");
    at.group = read_register(e, "llvm.amdgcn.workgroup.id.x");
    at.group_size = read_dispatch_packet(e, WORKGROUP_SIZE_X, 16);
    at.grid_size = read_dispatch_packet(e, GRID_SIZE_X, 32);
    return at;
}

void emit_grid_loop(Emitter *e, Value function, const KernelShape *shape, const Value *parameters) {
    bool is_amd = e->target->architecture == ARCH_AMDGPU;
    LLVMSetFunctionCallConv(function, is_amd ? LLVMAMDGPUKERNELCallConv : LLVMPTXKernelCallConv);
    Position at = is_amd ? amdgpu_position(e) : nvptx_position(e);
    Value first = LLVMBuildMul(e->builder, at.group, at.group_size, "");
    first = LLVMBuildAdd(e->builder, first, at.thread, "");
    emit_element_loop(e, shape, parameters, first, at.grid_size, true);
}
