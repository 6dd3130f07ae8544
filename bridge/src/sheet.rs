//! Presents a circuit that is known only at run time to halo2, which expects a type for each.

use std::any::Any as AnyType;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use halo2_proofs::arithmetic::Field;
use halo2_proofs::circuit::{Layouter, Value};
use halo2_proofs::pasta::group::ff::PrimeField;
use halo2_proofs::plonk::{
    Advice, Any, Assignment, Circuit, Column, ConstraintSystem, Error, Expression, Fixed,
    FloorPlanner, Instance, TableColumn, VirtualCells,
};
use halo2_proofs::poly::Rotation;

use crate::abi::{self, Cell, Element, Kind, Lookup, Node};
use crate::guard::{Failure, Outcome};

fn read_elements<F: PrimeField>(elements: &[Element]) -> Outcome<Vec<F>> {
    let read = |limbs: &Element| {
        let mut bytes = F::Repr::default();
        bytes
            .as_mut()
            .copy_from_slice(limbs.map(u64::to_le_bytes).as_flattened());
        Option::from(F::from_repr(bytes))
            .ok_or_else(|| Failure(abi::Status::False, "a value is outside the field".into()))
    };
    elements.iter().map(read).collect()
}

pub fn read_columns<F: PrimeField>(columns: &abi::Columns) -> Outcome<Vec<Vec<F>>> {
    columns.iter().map(|column| read_elements(column)).collect()
}

/// The columns and constraints, without any cell.
pub struct Shape<F> {
    usable_rows: usize,
    height: usize,
    degree: usize,
    column_counts: [usize; 3],
    copied_columns: BTreeSet<(Kind, u32)>,
    scalars: Vec<F>,
    nodes: Vec<Node>,
    constraints: Vec<u32>,
    lookups: Vec<Lookup>,
}

struct Handles {
    advice: Vec<Column<Advice>>,
    instance: Vec<Column<Instance>>,
    fixed: Vec<Column<Fixed>>,
    tables: Vec<TableColumn>,
}

impl Handles {
    /// A handle is the column's number, whichever system gave it. So a second system can name the
    /// fixed columns as tables, which halo2 otherwise lets only its own layouters fill.
    fn new<F: Field>(
        system: &mut ConstraintSystem<F>,
        [advice, instance, fixed]: [usize; 3],
    ) -> Self {
        let mut second = ConstraintSystem::<F>::default();
        Self {
            advice: (0..advice).map(|_| system.advice_column()).collect(),
            instance: (0..instance).map(|_| system.instance_column()).collect(),
            fixed: (0..fixed).map(|_| system.fixed_column()).collect(),
            tables: (0..fixed).map(|_| second.lookup_table_column()).collect(),
        }
    }

    fn any(&self, kind: Kind, column: u32) -> Column<Any> {
        match kind {
            Kind::Advice => self.advice[column as usize].into(),
            Kind::Instance => self.instance[column as usize].into(),
            _ => self.fixed[column as usize].into(),
        }
    }
}

impl<F: Field> Shape<F> {
    fn expression(
        &self,
        root: u32,
        handles: &Handles,
        cells: &mut VirtualCells<F>,
    ) -> Expression<F> {
        let Node {
            kind,
            left,
            right,
            rotation,
        } = self.nodes[root as usize];
        let mut operand = |node| Box::new(self.expression(node, handles, cells));
        match kind {
            Kind::Scalar => Expression::Constant(self.scalars[left as usize]),
            Kind::Negated => Expression::Negated(operand(left)),
            Kind::Sum => Expression::Sum(operand(left), operand(right)),
            Kind::Product => Expression::Product(operand(left), operand(right)),
            Kind::Scaled => Expression::Scaled(operand(left), self.scalars[right as usize]),
            Kind::Advice | Kind::Instance | Kind::Fixed => {
                cells.query_any(handles.any(kind, left), Rotation(rotation))
            }
        }
    }

    fn configure(&self, system: &mut ConstraintSystem<F>) {
        let handles = Handles::new(system, self.column_counts);
        system.set_minimum_degree(self.degree);
        for &(kind, column) in &self.copied_columns {
            system.enable_equality(handles.any(kind, column));
        }
        for &root in &self.constraints {
            system.create_gate("", |cells| [self.expression(root, &handles, cells)]);
        }
        for argument in self.lookups.chunk_by(|a, b| a.argument == b.argument) {
            system.lookup(|cells| {
                let pair = |lookup: &Lookup| {
                    let input = self.expression(lookup.input, &handles, cells);
                    (input, handles.tables[lookup.fixed as usize])
                };
                argument.iter().map(pair).collect()
            });
        }
        // A usable row that C left out of a lookup table would add an entry of zeros.
        assert_eq!(
            self.usable_rows + system.blinding_factors() + 1,
            self.height
        );
    }
}

/// A shape with the cells that one step needs: keys read no advice, and a proof nothing else.
pub struct Sheet<F> {
    pub shape: Arc<Shape<F>>,
    pub fixed: Vec<Vec<F>>,
    pub copies: Vec<[Cell; 2]>,
    pub advice: Vec<Vec<F>>,
}

thread_local! {
    /// `Circuit::configure` takes no argument, and a floor planner cannot see its circuit's type.
    static CURRENT: RefCell<Option<Rc<dyn AnyType>>> = const { RefCell::new(None) };
}

impl<F: PrimeField> Sheet<F> {
    pub fn read(circuit: &abi::Circuit) -> Outcome<Self> {
        let copied_cells = circuit.copies.iter().flatten();
        let mut copied_columns = BTreeSet::new();
        copied_columns.extend(copied_cells.map(|cell| (cell.kind, cell.column)));
        let shape = Shape {
            usable_rows: circuit.usable_rows as usize,
            height: 1 << circuit.height_bits,
            degree: circuit.degree as usize,
            column_counts: [
                circuit.advice_columns as usize,
                circuit.instance_columns as usize,
                circuit.fixed.len(),
            ],
            copied_columns,
            scalars: read_elements(&circuit.scalars)?,
            nodes: circuit.nodes.to_vec(),
            constraints: circuit.constraints.to_vec(),
            lookups: circuit.lookups.to_vec(),
        };
        Ok(Self {
            shape: Arc::new(shape),
            fixed: read_columns(&circuit.fixed)?,
            copies: circuit.copies.to_vec(),
            advice: Vec::new(),
        })
    }

    /// halo2 configures and synthesises on the thread that calls it. That thread belongs to one
    /// call's pool, so no other sheet can be current on it.
    pub fn present<T>(self, step: impl FnOnce(Current) -> T) -> T {
        CURRENT.set(Some(Rc::new(self)));
        let result = step(Current);
        CURRENT.set(None);
        result
    }
}

/// The sheet that is being presented, as a circuit and as its own floor planner.
pub struct Current;

fn current<F: Field>() -> Rc<Sheet<F>> {
    let sheet = CURRENT.with_borrow(Clone::clone);
    sheet
        .and_then(|sheet| sheet.downcast().ok())
        .expect("a sheet over this field is being presented")
}

impl<F: Field> Circuit<F> for Current {
    type Config = ();
    type FloorPlanner = Self;

    fn without_witnesses(&self) -> Self {
        Self
    }

    fn configure(system: &mut ConstraintSystem<F>) {
        current::<F>().shape.configure(system);
    }

    /// Only a floor planner calls this, and ours does the work itself.
    fn synthesize(&self, (): (), _: impl Layouter<F>) -> Result<(), Error> {
        Err(Error::Synthesis)
    }
}

/// Every cell already has its row, so there are no regions to measure and place.
impl FloorPlanner for Current {
    fn synthesize<F: Field, CS: Assignment<F>, C: Circuit<F>>(
        target: &mut CS,
        _: &C,
        _: C::Config,
        _: Vec<Column<Fixed>>,
    ) -> Result<(), Error> {
        let sheet = current::<F>();
        let handles = Handles::new(
            &mut ConstraintSystem::<F>::default(),
            sheet.shape.column_counts,
        );
        for (&column, values) in handles.fixed.iter().zip(&sheet.fixed) {
            for (row, &value) in values.iter().enumerate() {
                target.assign_fixed(|| "", column, row, || Value::known(value))?;
            }
        }
        for (&column, values) in handles.advice.iter().zip(&sheet.advice) {
            for (row, &value) in values.iter().enumerate() {
                target.assign_advice(|| "", column, row, || Value::known(value))?;
            }
        }
        for [first, second] in &sheet.copies {
            target.copy(
                handles.any(first.kind, first.column),
                first.row as usize,
                handles.any(second.kind, second.column),
                second.row as usize,
            )?;
        }
        Ok(())
    }
}
