//! Calls to `llvm.*`. Nothing has checked their declarations, so each is matched with its arguments' kinds.

use irstat_ssa::{Opcode, Type, Value};

use super::memory::{MOST_UNROLLED, pieces};
use super::value::{Kind, Part, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Address, Base, Role, Size};

/// Those that are advice to an optimiser, and have no result.
const IGNORED: [&str; 9] = [
    "lifetime",
    "assume",
    "experimental.noalias",
    "invariant.end",
    "donothing",
    "sideeffect",
    "prefetch",
    "var.annotation",
    "va_end",
];
/// Those that give their first argument.
const TRANSPARENT: [&str; 8] = [
    "expect",
    "launder",
    "strip",
    "threadlocal.address",
    "annotation",
    "ptr.annotation",
    "ssa.copy",
    "arithmetic.fence",
];
/// Those that the C library has under the same name, with how many floats each takes.
const MATH: [(usize, &str); 3] = [
    (
        1,
        "floor ceil trunc round roundeven rint nearbyint sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10",
    ),
    (2, "pow atan2"),
    (3, "fma"),
];

impl Lowering<'_> {
    pub(super) fn intrinsic(
        &mut self,
        name: &str,
        ty: Type,
        arguments: &[Value],
    ) -> Result<Scalars> {
        let is_any = |starts: &[&str]| starts.iter().any(|it| name.starts_with(it));
        if is_any(&IGNORED) || name.starts_with("fake.use") {
            return Ok(Scalars::new());
        }
        let (kinds, values) = (
            self.kinds(ty)?,
            arguments.iter().map(|&it| self.scalars(it)).collect::<Result<Vec<_>>>()?,
        );
        let unknown = || format!("`llvm.{name}`");
        if is_any(&TRANSPARENT) {
            return values.into_iter().next().ok_or_else(unknown);
        }
        if let Some(operation) =
            name.strip_prefix("vector.reduce.").and_then(|it| it.split('.').next())
        {
            let mut lanes = values.into_iter().flatten();
            let first = lanes.next().ok_or_else(unknown)?;
            let whole = lanes.try_fold(first, |so_far, lane| match (lane.kind, operation) {
                (kind, _) if kind != so_far.kind => None,
                (Kind::Int(_), _) => self.reduce(operation, &so_far, &lane),
                (Kind::Float(size), "fadd") => {
                    self.float_binary(Opcode::FAdd, size, &so_far, &lane).ok()
                }
                (Kind::Float(size), "fmul") => {
                    self.float_binary(Opcode::FMul, size, &so_far, &lane).ok()
                }
                _ => None,
            });
            return whole.map(Scalars::from).ok_or_else(unknown);
        }
        // An intrinsic on vectors works on each lane, and an argument that is no vector goes to all.
        let count = values.iter().map(Scalars::len).max().unwrap_or(1);
        let mut lanes = Vec::new();
        for lane in 0..count {
            let arguments = values
                .iter()
                .map(|value| value.get(lane).or(value.first()).cloned())
                .collect::<Option<Vec<_>>>();
            let (arguments, result) = (arguments.ok_or_else(unknown)?, kinds.first().copied());
            let value = match (result, arguments.first().map(|it| it.kind)) {
                (None, _) => self.for_effect(name, &arguments)?.then(Scalars::new),
                (Some(result), Some(Kind::Float(size))) => {
                    self.on_floats(name, size, &arguments, result)?
                }
                (Some(result), _) => self.on_integers(name, &arguments, result)?,
            };
            lanes.push(value.ok_or_else(unknown)?);
        }
        let fields = lanes.first().map_or(0, Scalars::len);
        Ok((0..fields)
            .flat_map(|field| lanes.iter().filter_map(move |lane| lane.get(field).cloned()))
            .collect())
    }

    /// Says whether it is one that is known.
    fn for_effect(&mut self, name: &str, arguments: &[Scalar]) -> Result<bool> {
        if arguments.iter().any(|it| matches!(it.kind, Kind::Float(_))) {
            return Ok(false);
        }
        match (name.split('.').next().unwrap_or(name), arguments) {
            ("trap" | "ubsantrap", _) => self.bare("ud2", Role::Effect).finish(),
            ("debugtrap", _) => self.bare("int3", Role::Effect).finish(),
            ("x86", []) if name == "x86.sse2.pause" => self.bare("pause", Role::Effect).finish(),
            ("stackrestore", [saved]) => self.restore_stack(saved.low()),
            ("va_start", [list]) => {
                let list = self.address(list.low());
                self.start_variadic(list)?;
            }
            ("va_copy", [to, from]) => {
                let [to, from] = [to, from].map(|it| self.address(it.low()));
                self.copy_bytes(to, from, self.variadic_list_bytes());
            }
            (family @ ("memcpy" | "memmove" | "memset"), [to, source, length, ..])
                if !name.contains("element") && !name.contains("pattern") =>
            {
                self.block_operation(family, to, source, length)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn block_operation(
        &mut self,
        name: &str,
        to: &Scalar,
        source: &Scalar,
        length: &Scalar,
    ) -> Result {
        let Some(bytes) =
            length.unsigned(self.word).filter(|&it| it <= MOST_UNROLLED && name != "memmove")
        else {
            let arguments = [to, source, length].map(|it| self.resize(it, self.word.bits(), false));
            return self.library(name, &arguments, arguments[0].kind).map(drop);
        };
        let to = self.address(to.low());
        if name == "memcpy" {
            let from = self.address(source.low());
            self.copy_bytes(to, from, bytes);
            return Ok(());
        }
        let word = self.spread_byte(source);
        pieces(bytes as u32, self.word).for_each(|(offset, size)| {
            self.store(&Scalar::int(size.bits(), word), to.plus(offset))
        });
        Ok(())
    }

    fn on_integers(
        &mut self,
        name: &str,
        arguments: &[Scalar],
        result: Kind,
    ) -> Result<Option<Scalars>> {
        let ((family, rest), word) = (name.split_once('.').unwrap_or((name, "")), self.word);
        let alike: Vec<_> =
            arguments.iter().take_while(|it| it.kind == arguments[0].kind).collect();
        let (Kind::Int(width), is_signed) = (result, family.starts_with('s')) else {
            return Ok(None);
        };
        let opcode = family.get(1..).and_then(|it| Opcode::from_keyword(it.as_bytes()));
        let value = match (family, &alike[..], opcode) {
            (_, [left, right], Some(opcode @ (Opcode::Add | Opcode::Sub | Opcode::Mul)))
                if rest.starts_with("with.overflow") =>
            {
                let (value, overflows) = self.checked(opcode, is_signed, left, right);
                return Ok(Some([value, Scalar::int(1, overflows)].into_iter().collect()));
            }
            (_, [left, right], Some(opcode @ (Opcode::Add | Opcode::Sub)))
                if rest.starts_with("sat") =>
            {
                self.saturating(opcode, is_signed, left, right)
            }
            ("smin" | "smax" | "umin" | "umax", [left, right], _) => {
                self.extreme(family, left, right)
            }
            ("scmp" | "ucmp", [left, right], _) => self.order(is_signed, left, right, width),
            ("abs", [value, ..], _) => self.absolute(value),
            ("ctpop", [value], _) => self.count_ones(value),
            ("ctlz" | "cttz", [value, ..], _) => self.count_zeros(value, family == "ctlz"),
            ("bswap" | "bitreverse", [value], _) => self.reverse(value, family == "bitreverse"),
            ("fshl" | "fshr", &[high, low, count], _) => {
                self.funnel(family == "fshl", [high, low, count])?
            }
            ("ptrmask", [pointer, mask], _) => self.binary(Opcode::And, pointer, mask),
            ("is", ..) if rest.starts_with("constant") => self.number(width, 0),
            ("invariant" | "allow", ..) => self.number(width, 0),
            // The size is not known: it is 0 if the least was asked for.
            ("objectsize", ..) => self.number(
                width,
                if arguments.get(1).and_then(|it| it.unsigned(word)) == Some(1) { 0 } else { -1 },
            ),
            // Landing pads never run, so any number serves.
            ("eh", ..) if rest.starts_with("typeid.for") => self.number(width, 1),
            ("stacksave", [], _) => Scalar::int(word.bits(), self.save_stack()),
            ("returnaddress", [level], _) if level.unsigned(word) == Some(0) => self.load(
                Kind::Int(word.bits()),
                Address::new(Base::Incoming, -(word.bytes() as i32)),
                Role::Pure,
            ),
            ("load", [table, ..], _)
                if let [_, offset @ Scalar { kind: Kind::Int(_), .. }] = arguments
                    && rest.starts_with("relative")
                    && table.width() == word.bits() =>
            {
                let offset = self.resize(offset, word.bits(), true);
                let entry = self.binary(Opcode::Add, table, &offset).low();
                let entry = self.address(entry);
                let distance = self.load(Kind::Int(32), entry, Role::Pure);
                let distance = self.resize(&distance, word.bits(), true);
                self.binary(Opcode::Add, table, &distance)
            }
            _ => return Ok(None),
        };
        Ok(Some(value.into()))
    }

    fn on_floats(
        &mut self,
        name: &str,
        size: Size,
        arguments: &[Scalar],
        result: Kind,
    ) -> Result<Option<Scalars>> {
        let (family, rest) = name.split_once('.').unwrap_or((name, ""));
        let (floats, others) = arguments
            .split_at(arguments.iter().take_while(|it| it.kind == Kind::Float(size)).count());
        let is_math = MATH.iter().any(|&(count, names)| {
            count == arguments.len() && names.split(' ').any(|it| it == family)
        });
        let value = match (family, floats, others, result) {
            (_, _, [], _) if is_math => self.math(family, floats, floats[0].kind)?,
            ("minnum" | "maxnum" | "minimumnum" | "maximumnum", [_, _], [], _) => {
                self.math(&format!("f{}", &family[..3]), floats, floats[0].kind)?
            }
            ("minimum" | "maximum", [_, _], [], _) => {
                self.math(&format!("f{family}"), floats, floats[0].kind)?
            }
            ("lround" | "lrint" | "llround" | "llrint", [_], [], Kind::Int(..=64)) => {
                let wide = self.math(
                    &format!("ll{}", family.trim_start_matches('l')),
                    floats,
                    Kind::Int(64),
                )?;
                self.resize(&wide, result.bits(), true)
            }
            ("ldexp", [_], [Scalar { kind: Kind::Int(32), .. }], _) => {
                self.math(family, arguments, floats[0].kind)?
            }
            ("powi", [_], [Scalar { kind: Kind::Int(32), .. }], _) => self.library(
                if size == Size::Long { "__powisf2" } else { "__powidf2" },
                arguments,
                floats[0].kind,
            )?,
            ("frexp" | "modf", [value], [], _) => {
                // Not the scratch slot, through which the first result can pass.
                let scratch = self.local(None, 8, 4)?;
                let first = self.math(
                    family,
                    &[value.clone(), self.pointer(Part::Frame(scratch.base, scratch.offset))],
                    value.kind,
                )?;
                let second = self.load(
                    if family == "modf" { value.kind } else { Kind::Int(32) },
                    scratch,
                    Role::Pure,
                );
                return Ok(Some([first, second].into_iter().collect()));
            }
            ("sqrt", [value], [], _) => {
                value.with([self.float_op("sqrt", size).readable(value.low()).float()])
            }
            ("fabs", [value], [], _) => self.absolute_float(value),
            ("canonicalize", [value], [], _) => value.clone(),
            ("copysign", [value, sign], [], _) => self.copy_sign(value, sign),
            ("fmuladd", [left, right, more], [], _) => {
                let product = self.float_binary(Opcode::FMul, size, left, right)?;
                self.float_binary(Opcode::FAdd, size, &product, more)?
            }
            ("fptosi" | "fptoui", [value], [], Kind::Int(width)) => {
                self.saturate_float(value, size, width, family == "fptosi")?
            }
            ("is", [value], [classes], _) if rest.starts_with("fpclass") => {
                self.classify(value, classes.unsigned(self.word).unwrap_or(0))?
            }
            ("is", [_], [], _) if rest.starts_with("constant") => self.number(1, 0),
            _ => return Ok(None),
        };
        Ok(Some(value.into()))
    }
}
