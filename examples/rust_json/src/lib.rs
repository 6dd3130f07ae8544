//! Shows that a private JSON document describes a member of some age. A real circuit would also
//! check a signature on the document.
//!
//!     assigner -b Cargo.toml -i inputs.json -p private.json --budget fit
#![no_std]

#[derive(serde::Deserialize)]
struct Person<'a> {
    name: &'a str,
    age: u8,
    member: bool,
}

#[circuit]
pub fn is_of_age(least: u8, #[private_input] document: &[u8]) -> bool {
    let (person, _): (Person, _) = serde_json_core::from_slice(document).expect("a person");
    person.member && person.age >= least && !person.name.is_empty()
}
