//! What each id stands for in the IR.
//!
//! In SPIR-V, a value may be used wherever its definition dominates. In the IR, it may be used only
//! until its block ends. So each value remembers its scope. If that has ended when the value is
//! used, it goes through a variable, or for a pointer or a handle, it is worked out again.

mod names;
mod signs;

use chiaro_ir::{Block, Diagnostic, Op, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::binary::{Id, Outline, first};
use crate::instructions::Place;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, unsupported};

pub(crate) use names::plain_name;
pub(crate) use signs::{signed, unsigned};

pub(crate) type Values = SmallVec<[Value; 8]>;

/// The number of a block of the IR. Each new one has a higher number.
type Scope = u32;

/// The scope of all that is declared outside the functions.
const MODULE: Scope = 0;

#[derive(Clone, Copy)]
pub(crate) enum Entity {
    /// It has not been read yet.
    Unknown,
    Type(Type),
    Value(Value),
    /// A value that this variable holds.
    Held(Value),
    /// A constant with an infinity or a NaN in it. The IR has none, so each use makes it from its bits.
    NonFinite,
    /// A pointer, a texture or a sampler. `maker` is the id whose instruction works it out again.
    Place {
        place: Place,
        maker: Id,
    },
    /// It has no meaning in the IR, which is an error only if it is used. This is the index of that error.
    Refused(usize),
}

/// What all ids stand for.
pub(crate) struct Entities {
    /// By the index of an id.
    all: Vec<(Entity, Scope)>,
    errors: Vec<Diagnostic>,
    /// Where each such constant was last made.
    non_finite: FxHashMap<Id, (Value, Block)>,
    /// For each scope, whether its values can still be used.
    is_open: Vec<bool>,
    /// The open scopes, from the outermost on.
    open: SmallVec<[Scope; 8]>,
    /// The values below this one are outside the functions.
    first_local: usize,
}

impl Entities {
    pub(crate) fn new(outline: &Outline) -> Self {
        Self {
            all: vec![(Entity::Unknown, MODULE); outline.id_count()],
            errors: Vec::new(),
            non_finite: FxHashMap::default(),
            is_open: vec![true],
            open: smallvec![MODULE],
            first_local: usize::MAX,
        }
    }

    /// Opens a scope. The result is for [`close`](Self::close).
    pub(crate) fn open(&mut self) -> usize {
        self.open.push(self.is_open.len() as Scope);
        self.is_open.push(true);
        self.open.len() - 1
    }

    /// Closes a scope, and all that were opened in it.
    pub(crate) fn close(&mut self, depth: usize) {
        self.open.drain(depth..).for_each(|scope| self.is_open[scope as usize] = false);
    }

    /// Notes how many values the declarations have made.
    pub(crate) fn end_declarations(&mut self, value_count: usize) {
        self.first_local = value_count;
    }

    fn current(&self) -> Scope {
        self.open[self.open.len() - 1]
    }

    /// Whether a scope belongs to the module or to the current function.
    fn is_in_reach(&self, scope: Scope) -> bool {
        scope == MODULE || self.open.get(1).is_some_and(|&function| scope >= function)
    }
}

impl Reader<'_> {
    #[inline]
    pub(crate) fn set(&mut self, id: Id, entity: Entity) -> Result {
        self.entities.all[self.outline.index(id)?] = (entity, self.entities.current());
        Ok(())
    }

    /// As [`set`](Self::set), for something that all functions may use.
    pub(crate) fn set_global(&mut self, id: Id, entity: Entity) -> Result {
        self.entities.all[self.outline.index(id)?] = (entity, MODULE);
        Ok(())
    }

    /// Makes any use of an id an error.
    pub(crate) fn refuse_uses(&mut self, id: Id, error: Diagnostic) -> Result {
        self.entities.errors.push(error);
        self.set(id, Entity::Refused(self.entities.errors.len() - 1))
    }

    /// Makes a value the result of the instruction that defines an id.
    pub(crate) fn define(&mut self, id: Id, value: Value) -> Result {
        if value.index() < self.entities.first_local || !self.module.is_placed(value) {
            let is_param = self.module.op(value) == Op::Param;
            let set = if is_param { Self::set } else { Self::set_global };
            return set(self, id, Entity::Value(value));
        }
        if let Some(name) = self.name(id) {
            self.module.set_name(value, self.module.name(value).or(Some(name)));
        }
        self.set(id, Entity::Value(value))
    }

    pub(crate) fn define_place(&mut self, id: Id, place: Place) -> Result {
        self.set(id, Entity::Place { place, maker: id })
    }

    /// The type that an id stands for, once that has been worked out.
    #[inline]
    pub(crate) fn known_type(&self, id: Id) -> Option<Type> {
        if let Entity::Type(ty) = self.entities.all[self.outline.index(id).ok()?].0 {
            Some(ty)
        } else {
            None
        }
    }

    pub(crate) fn entity(&self, id: Id) -> Result<Entity> {
        Ok(self.lookup(id)?.0)
    }

    /// What an id stands for, and whether its scope is still open.
    #[inline]
    fn lookup(&self, id: Id) -> Result<(Entity, bool)> {
        let (entity, scope) = self.entities.all[self.outline.index(id)?];
        match entity {
            _ if !self.entities.is_in_reach(scope) => Ok((Entity::Unknown, false)),
            Entity::Refused(index) => Err(self.entities.errors[index].clone()),
            _ => Ok((entity, self.entities.is_open[scope as usize])),
        }
    }

    /// The value of an id, as the current block can use it.
    #[inline]
    pub(crate) fn value(&mut self, id: Id) -> Result<Value> {
        match self.entities.all[self.outline.index(id)?] {
            (Entity::Value(value), scope) if self.entities.is_open[scope as usize] => Ok(value),
            _ => self.distant_value(id),
        }
    }

    #[inline(never)]
    fn distant_value(&mut self, id: Id) -> Result<Value> {
        match self.lookup(id)? {
            (Entity::Value(value), _) => self.spill(id, value),
            (Entity::Held(variable), _) => Ok(self.load_held(variable)),
            (Entity::NonFinite, _) => self.non_finite_value(id),
            (Entity::Place { .. }, _) => Err(unsupported(
                "a pointer, texture or sampler that is chosen or stored at run time",
            )),
            _ => Err(invalid(format_args!("the id {id} is no value here"))),
        }
    }

    /// The values of the first `N` operands.
    pub(crate) fn values<const N: usize>(&mut self, operands: &[u32]) -> Result<[Value; N]> {
        let mut values = [Value::from_index(1); N];
        for (value, id) in values.iter_mut().zip(first::<N>(operands)?) {
            *value = self.value(id)?;
        }
        Ok(values)
    }

    pub(crate) fn all_values(&mut self, ids: &[Id]) -> Result<Values> {
        let mut values = Values::new();
        for &id in ids {
            values.push(self.value(id)?);
        }
        Ok(values)
    }

    /// Uses that follow each other share a load, so that `v.x, v.y` can become `v.xy`.
    fn load_held(&mut self, variable: Value) -> Value {
        let recent =
            std::iter::successors(self.module.last(self.block), |&it| self.module.previous(it));
        let known = recent.take(4).find(|&it| !matches!(self.module.op(it), Op::Member { .. }));
        let known = known.filter(|&it| self.module.op(it) == Op::Load(variable));
        known.unwrap_or_else(|| self.b().load(variable))
    }

    fn spill(&mut self, id: Id, value: Value) -> Result<Value> {
        if !self.module.is_placed(value) {
            return Ok(value);
        }
        let variable = self.local_variable(self.module.type_of(value), self.module.name(value));
        self.module.set_name(value, None);
        self.module.after(value).store(variable, value);
        self.set(id, Entity::Held(variable))?;
        Ok(self.b().load(variable))
    }

    fn non_finite_value(&mut self, id: Id) -> Result<Value> {
        if let Some(&(value, block)) = self.entities.non_finite.get(&id)
            && block == self.block
        {
            return Ok(value);
        }
        if self.entities.current() == MODULE {
            return Err(unsupported("an infinity or a NaN in a specialisation constant"));
        }
        let value = self.build_non_finite(id)?;
        self.entities.non_finite.insert(id, (value, self.block));
        Ok(value)
    }

    /// The pointer or handle that an id stands for, as the current block can use it.
    pub(crate) fn place(&mut self, id: Id) -> Result<Place> {
        match self.lookup(id)? {
            (Entity::Place { place: Place::View { buffer, ty, shape }, .. }, _) => {
                Ok(self.view(buffer, ty, shape))
            }
            (Entity::Place { place, .. }, true) => Ok(place),
            // `Uses` has limited how long a chain of such instructions can be.
            (Entity::Place { maker, .. }, false) => {
                self.place_instruction(self.outline.definition(maker)?)
            }
            _ => Err(invalid(format_args!("the id {id} is no pointer, texture or sampler here"))),
        }
    }
}
