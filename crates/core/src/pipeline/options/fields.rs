//! The options that live in a public field of `Pipeline`. A new option does not belong here.

use super::{PassOption, Setting};
use crate::pipeline::passes::{import, inline, x86};
use crate::pipeline::{Pipeline, X86Opt, optnone};

pub(super) struct Field {
    name: &'static str,
    pub get: fn(&Pipeline) -> Option<Setting>,
    /// The setting is within the option's range, which the field has room for.
    pub set: fn(&mut Pipeline, Option<Setting>),
}

macro_rules! switch {
    ($option:expr, $field:ident) => {
        Field {
            name: $option.name,
            get: |pipeline| pipeline.$field.then_some(1),
            set: |pipeline, setting| pipeline.$field = setting.is_some(),
        }
    };
}

macro_rules! number {
    ($option:expr, $field:ident) => {
        Field {
            name: $option.name,
            get: |pipeline| pipeline.$field.map(|number| number as Setting),
            set: |pipeline, setting| pipeline.$field = setting.map(|number| number as _),
        }
    };
}

const FIELDS: &[Field] = &[
    switch!(optnone::IGNORE, ignore_optnone),
    number!(inline::THRESHOLD, inline_threshold),
    switch!(inline::DEFERRAL, inline_deferral),
    switch!(inline::DELETE_DEAD_CALLS, inline_delete_dead_calls),
    switch!(inline::MERGE_ALLOCAS, inline_merge_allocas),
    number!(import::LIMIT, import_instr_limit),
    number!(x86::REGISTERS, registers),
    Field {
        name: x86::LEVEL.name,
        get: |pipeline| {
            (pipeline.x86_opt != X86Opt::default()).then_some(pipeline.x86_opt as Setting)
        },
        set: |pipeline, setting| {
            pipeline.x86_opt = setting.map(|index| X86Opt::ALL[index as usize]).unwrap_or_default();
        },
    },
];

pub(super) fn of(option: &PassOption) -> Option<&'static Field> {
    FIELDS.iter().find(|field| field.name == option.name)
}
