//! zcash's halo2 behind a table of C functions; see `src/halo2/bridge.h`.
//!
//! Commitments lie on the curve whose *scalars* are the circuit's field. The field that assigner
//! calls pallas is that curve's base field, so it proves on Vesta (`EqAffine`), and the reverse.

mod abi;
mod guard;
mod sheet;
mod steps;

use halo2_proofs::pasta::{EpAffine, EqAffine, Fp, Fq};

use abi::{Call, Circuit, Columns, FieldName, List, Status};
use guard::answer;

struct Key {
    key: Box<dyn steps::Key>,
    depth: usize,
}

#[repr(C)]
struct Bridge {
    make_parameters: extern "C" fn(&Call, FieldName, u32) -> Status,
    make_key: extern "C" fn(&Call, &Circuit, List<u8>, bool, &mut Option<Box<Key>>) -> Status,
    free_key: extern "C" fn(&Call, Box<Key>),
    prove: extern "C" fn(&Call, &Key, Columns, Columns, List<u8>) -> Status,
    verify: extern "C" fn(&Call, &Key, Columns, List<u8>, List<u8>) -> Status,
    mock: extern "C" fn(&Call, &Circuit, Columns, Columns) -> Status,
}

#[unsafe(no_mangle)]
static ASSIGNER_HALO2_BRIDGE: Bridge = Bridge {
    make_parameters,
    make_key,
    free_key,
    prove,
    verify,
    mock,
};

extern "C" fn make_parameters(call: &Call, field: FieldName, height_bits: u32) -> Status {
    answer(call, 0, || match field {
        FieldName::Pallas => steps::make_parameters::<EqAffine>(height_bits),
        FieldName::Vesta => steps::make_parameters::<EpAffine>(height_bits),
    })
}

/// `result` starts as NULL.
extern "C" fn make_key(
    call: &Call,
    circuit: &Circuit,
    parameters: List<u8>,
    can_prove: bool,
    result: &mut Option<Box<Key>>,
) -> Status {
    let depth = circuit.depth as usize;
    answer(call, depth, || {
        let key = match circuit.field {
            FieldName::Pallas => steps::make_key::<EqAffine>(circuit, &parameters, can_prove),
            FieldName::Vesta => steps::make_key::<EpAffine>(circuit, &parameters, can_prove),
        }?;
        *result = Some(Box::new(Key { key, depth }));
        Ok(Vec::new())
    })
}

/// Dropping an expression recurses too, so the caller's stack may not do. If no thread can be had,
/// the key is leaked.
extern "C" fn free_key(call: &Call, key: Box<Key>) {
    let key = std::mem::ManuallyDrop::new(key);
    let _ = guard::run(call, key.depth, move || {
        drop(std::mem::ManuallyDrop::into_inner(key));
        Ok(())
    });
}

extern "C" fn prove(
    call: &Call,
    key: &Key,
    advice: Columns,
    instance: Columns,
    context: List<u8>,
) -> Status {
    answer(call, key.depth, || {
        key.key.prove(&advice, &instance, &context)
    })
}

extern "C" fn verify(
    call: &Call,
    key: &Key,
    instance: Columns,
    context: List<u8>,
    proof: List<u8>,
) -> Status {
    answer(call, key.depth, || {
        key.key
            .verify(&instance, &context, &proof)
            .map(|()| Vec::new())
    })
}

extern "C" fn mock(call: &Call, circuit: &Circuit, advice: Columns, instance: Columns) -> Status {
    answer(call, circuit.depth as usize, || {
        match circuit.field {
            FieldName::Pallas => steps::mock::<Fp>(circuit, &advice, &instance),
            FieldName::Vesta => steps::mock::<Fq>(circuit, &advice, &instance),
        }
        .map(|()| Vec::new())
    })
}
