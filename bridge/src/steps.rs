//! halo2's steps, over either curve.

use std::sync::Arc;

use halo2_proofs::arithmetic::{CurveAffine, VartimeField};
use halo2_proofs::dev::{MockProver, VerifyFailure};
use halo2_proofs::pasta::group::ff::{FromUniformBytes, PrimeField};
use halo2_proofs::plonk::{self, Error, ProvingKey, SingleVerifier, VerifyingKey};
use halo2_proofs::poly::commitment::Params;
use halo2_proofs::transcript::{Blake2bRead, Blake2bWrite, Challenge255, Transcript};
use rand::SeedableRng;
use rand::rngs::{StdRng, SysRng};

use crate::abi::{Circuit, Columns, Status};
use crate::guard::{Failure, Outcome};
use crate::sheet::{Shape, Sheet, read_columns};

pub fn make_parameters<C: CurveAffine>(height_bits: u32) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    Params::<C>::new(height_bits)
        .write(&mut bytes)
        .map_err(Failure::broken)?;
    Ok(bytes)
}

fn read_parameters<C: CurveAffine>(mut bytes: &[u8], height_bits: u32) -> Outcome<Params<C>> {
    let has_height = bytes.starts_with(&height_bits.to_le_bytes());
    has_height
        .then(|| Params::read(&mut bytes).ok())
        .flatten()
        .ok_or_else(|| {
            Failure(
                Status::BadParameters,
                "the public parameters are damaged".into(),
            )
        })
}

pub trait Key: Send + Sync {
    fn prove(&self, advice: &Columns, instance: &Columns, context: &[u8]) -> Outcome<Vec<u8>>;
    fn verify(&self, instance: &Columns, context: &[u8], proof: &[u8]) -> Outcome<()>;
}

enum Ability<C: CurveAffine> {
    Verify(Box<VerifyingKey<C>>),
    Prove(Box<ProvingKey<C>>),
}

struct CurveKey<C: CurveAffine> {
    parameters: Params<C>,
    shape: Arc<Shape<C::Scalar>>,
    ability: Ability<C>,
}

pub fn make_key<C>(circuit: &Circuit, parameters: &[u8], can_prove: bool) -> Outcome<Box<dyn Key>>
where
    C: CurveAffine<ScalarExt: FromUniformBytes<64>>,
{
    let parameters = read_parameters::<C>(parameters, circuit.height_bits)?;
    let sheet = Sheet::<C::Scalar>::read(circuit)?;
    let shape = sheet.shape.clone();
    let ability = sheet.present(|circuit| {
        let key = plonk::keygen_vk(&parameters, &circuit)?;
        if can_prove {
            plonk::keygen_pk(&parameters, key, &circuit).map(|key| Ability::Prove(key.into()))
        } else {
            Ok(Ability::Verify(key.into()))
        }
    });
    let ability = ability.map_err(Failure::broken)?;
    Ok(Box::new(CurveKey {
        parameters,
        shape,
        ability,
    }))
}

/// Every challenge then depends on the bytes. Their length comes first, so no two spell the same.
fn bind<C: CurveAffine<ScalarExt: FromUniformBytes<64>>>(
    transcript: &mut impl Transcript<C, Challenge255<C>>,
    bytes: &[u8],
) -> Outcome<()> {
    let word = |chunk: &[u8]| {
        chunk
            .iter()
            .fold(0, |word, &byte| (word << 8) | u128::from(byte))
    };
    std::iter::once(bytes.len() as u128)
        .chain(bytes.chunks(16).map(word))
        .try_for_each(|word| transcript.common_scalar(C::Scalar::from_u128(word)))
        .map_err(Failure::broken)
}

fn slices<F>(columns: &[Vec<F>]) -> Vec<&[F]> {
    columns.iter().map(Vec::as_slice).collect()
}

impl<C: CurveAffine<ScalarExt: FromUniformBytes<64>>> Key for CurveKey<C> {
    fn prove(&self, advice: &Columns, instance: &Columns, context: &[u8]) -> Outcome<Vec<u8>> {
        let Ability::Prove(key) = &self.ability else {
            return Err(Failure::broken("this key was made only to verify"));
        };
        // A fresh seed from the system for each proof, stretched by ChaCha.
        let random = StdRng::try_from_rng(&mut SysRng).map_err(Failure::broken)?;
        let instance = read_columns(instance)?;
        let sheet = Sheet {
            shape: self.shape.clone(),
            fixed: Vec::new(),
            copies: Vec::new(),
            advice: read_columns(advice)?,
        };
        let mut transcript = Blake2bWrite::<_, _, Challenge255<C>>::init(Vec::new());
        bind(&mut transcript, context)?;
        let result = sheet.present(|circuit| {
            let instances = [&slices(&instance)[..]];
            plonk::create_proof(
                &self.parameters,
                key,
                &[circuit],
                &instances,
                random,
                &mut transcript,
            )
        });
        match result {
            Ok(()) => Ok(transcript.finalize()),
            Err(Error::ConstraintSystemFailure) => Err(Failure(
                Status::False,
                "a lookup is not in its table".into(),
            )),
            Err(error) => Err(Failure::broken(error)),
        }
    }

    fn verify(&self, instance: &Columns, context: &[u8], mut proof: &[u8]) -> Outcome<()> {
        let key = match &self.ability {
            Ability::Verify(key) => key,
            Ability::Prove(key) => key.get_vk(),
        };
        let instance = read_columns(instance)?;
        let mut transcript = Blake2bRead::<_, _, Challenge255<C>>::init(&mut proof);
        bind(&mut transcript, context)?;
        let result = plonk::verify_proof(
            &self.parameters,
            key,
            SingleVerifier::new(&self.parameters),
            &[&slices(&instance)],
            &mut transcript,
        );
        let reason = match result {
            Ok(()) if proof.is_empty() => return Ok(()),
            // halo2 stops reading when it has enough.
            Ok(()) => "the proof has bytes after its end",
            Err(_) => "the proof does not hold for this circuit and these public values",
        };
        Err(Failure(Status::False, reason.into()))
    }
}

pub fn mock<F>(circuit: &Circuit, advice: &Columns, instance: &Columns) -> Outcome<()>
where
    F: PrimeField + VartimeField + Ord,
{
    let sheet = Sheet::<F> {
        advice: read_columns(advice)?,
        ..Sheet::read(circuit)?
    };
    let instance = read_columns::<F>(instance)?;
    let prover = sheet.present(|sheet| MockProver::run(circuit.height_bits, &sheet, instance));
    let Err(failures) = prover.map_err(Failure::broken)?.verify() else {
        return Ok(());
    };
    // halo2's own messages would show the cells.
    let reason = match &failures[0] {
        VerifyFailure::ConstraintNotSatisfied { location, .. } => {
            format!("a gate fails {location}")
        }
        VerifyFailure::Lookup { location, .. } => format!("a lookup fails {location}"),
        VerifyFailure::Permutation { location, .. } => format!("a copy fails {location}"),
        _ => "a gate reads a cell that has no value".into(),
    };
    Err(Failure(Status::False, format!("MockProver: {reason}")))
}
