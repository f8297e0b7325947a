//! The frame of a function: its parameters, its variables and its result.

use crate::Options;
use crate::random::Random;
use crate::writer::{INT, Place, Scalar, Writer};

const FUNCTION_NAMES: [&str; 12] = [
    "mix", "scale", "step", "update", "blend", "reduce", "scan", "score", "fold", "merge", "rank",
    "probe",
];
const VARIABLE_NAMES: [&str; 12] = [
    "sum", "count", "value", "total", "key", "mask", "delta", "best", "carry", "level", "acc",
    "state",
];
const TYPES: [Scalar; 10] = {
    use Scalar::{Double, Float, Int};
    [INT, INT, INT, INT, INT, Int(64), Int(8), Int(16), Double, Float]
};
pub(crate) const ARRAY_LENGTH: u32 = 8;
pub(crate) const FIELDS: [(&str, Scalar); 4] =
    [("id", INT), ("tag", Scalar::Int(8)), ("weight", Scalar::Double), ("bits", Scalar::Int(64))];

/// A function that later ones may call. None calls itself, so every program ends.
pub(crate) struct Helper {
    pub name: String,
    pub parameters: Vec<Scalar>,
    /// Whether a pointer to a struct follows the other parameters.
    pub takes_item: bool,
    pub result: Scalar,
    /// The most statements that a call of it can run.
    pub cost: u64,
}

pub(crate) struct Function<'a> {
    pub options: &'a Options,
    pub random: Random,
    pub helpers: &'a [Helper],
    pub out: Writer,
    pub variables: Vec<Place>,
    /// Of the loops around the current statement. Only its own loop changes one.
    pub counters: Vec<Place>,
    pub arrays: Vec<String>,
    /// The variable that points to a struct, if there is one.
    pub item: Option<String>,
    /// How often the current statement can run in one call.
    pub repeats: u64,
    pub cost: u64,
}

impl<'a> Function<'a> {
    pub(crate) fn new(options: &'a Options, random: Random, helpers: &'a [Helper]) -> Self {
        let mut out = Writer::default();
        out.block = "%entry".to_owned();
        let arrays = vec!["@table".to_owned()];
        Self {
            options,
            random,
            helpers,
            out,
            variables: Vec::new(),
            counters: Vec::new(),
            arrays,
            item: None,
            repeats: 1,
            cost: 0,
        }
    }

    pub(crate) fn helper(mut self, index: u32) -> (Helper, String) {
        let (round, stem) =
            (index as usize / FUNCTION_NAMES.len(), index as usize % FUNCTION_NAMES.len());
        let name = format!(
            "{}{}",
            FUNCTION_NAMES[stem],
            if round > 0 { round.to_string() } else { String::new() }
        );
        let mut parameters = Vec::new();
        let mut list = Vec::new();
        let names = [("%x", "x.addr"), ("%y", "y.addr"), ("%z", "z.addr")];
        for (name, slot) in names.into_iter().take(self.random.between(1, 3) as usize) {
            let ty = if parameters.is_empty() { INT } else { self.random.pick(&TYPES) };
            self.variables.push(self.out.variable(slot, ty, name));
            parameters.push(ty);
            list.push(format!("{ty} {name}"));
        }
        let takes_item = self.random.chance(self.options.memory);
        if takes_item {
            let slot = self.out.alloca("item.addr", "ptr", 4);
            self.out.line(format_args!("store ptr %item, ptr {slot}, align 4"));
            self.item = Some(slot);
            list.push("ptr %item".to_owned());
        }
        // Every third is small, which gives an inliner something to decide.
        let shrink = if index.is_multiple_of(3) { 3 } else { 1 };
        self.body(self.options.pressure.div_ceil(shrink), self.options.size.div_ceil(shrink));

        let (result, digest) = (self.random.pick(&TYPES), self.digest());
        let value = self.convert(digest, INT, result);
        self.out.line(format_args!("ret {result} {value}"));
        let linkage = if self.random.chance(60) { "internal" } else { "dso_local" };
        let text = self.out.finish(&format!("{linkage} {result} @{name}({})", list.join(", ")));
        (Helper { name, parameters, takes_item, result, cost: self.cost + 1 }, text)
    }

    pub(crate) fn main(mut self) -> String {
        let checksum = self.out.variable("checksum", INT, "1");
        self.variables.push(checksum.clone());
        self.body(self.options.pressure.div_ceil(2), self.options.size.div_ceil(2));
        for helper in self.helpers {
            let result = self.call(helper);
            self.absorb(&checksum, result, helper.result);
        }
        self.for_loop(ARRAY_LENGTH, |function, counter| {
            let index = function.out.load(counter);
            let element = function.element("@table", index);
            let value = function.out.load(&element);
            function.absorb(&checksum, value, INT);
        });
        let fields =
            (0..FIELDS.len()).map(|index| self.field("@shared", index)).collect::<Vec<_>>();
        self.variables
            .extend(fields.into_iter().chain([Place { ty: INT, address: "@counter".to_owned() }]));
        let digest = self.digest();
        self.out
            .value("call", format_args!("call i32 (ptr, ...) @printf(ptr @.format, i32 {digest})"));
        self.out.line("ret i32 0");
        self.out.finish("dso_local i32 @main()")
    }

    fn body(&mut self, variables: u32, statements: u32) {
        for stem in VARIABLE_NAMES.into_iter().cycle().take(variables as usize) {
            let ty = self.random.pick(&TYPES);
            let value =
                if self.random.chance(50) { self.literal(ty) } else { self.expression(ty, 1) };
            self.variables.push(self.out.variable(stem, ty, &value));
        }
        if statements > 3 && self.random.chance(self.options.memory) {
            let array = self.out.alloca("buffer", format_args!("[{ARRAY_LENGTH} x i32]"), 4);
            self.for_loop(ARRAY_LENGTH, |function, counter| {
                let (value, index) = (function.expression(INT, 1), function.out.load(counter));
                let element = function.element(&array, index);
                function.out.store(&value, &element);
            });
            self.arrays.push(array);
        }
        self.statements(statements, 0);
    }

    /// A number that depends on every variable, which keeps them all live to the end.
    fn digest(&mut self) -> String {
        let mut digest: Option<String> = None;
        for variable in self.variables.clone() {
            let value = self.out.load(&variable);
            digest = Some(match digest {
                None => self.convert(value, variable.ty, INT),
                Some(digest) => self.hash(&digest, value, variable.ty),
            });
        }
        digest.unwrap_or_default()
    }

    fn absorb(&mut self, checksum: &Place, value: String, ty: Scalar) {
        let old = self.out.load(checksum);
        let new = self.hash(&old, value, ty);
        self.out.store(&new, checksum);
    }

    fn hash(&mut self, old: &str, mut value: String, ty: Scalar) -> String {
        if ty == Scalar::Int(64) {
            let high = self.out.operation("lshr", ty, &value, "32");
            value = self.out.operation("xor", ty, &value, &high);
        }
        let (value, scaled) =
            (self.convert(value, ty, INT), self.out.operation("mul", INT, old, "31"));
        self.out.operation("add", INT, &scaled, &value)
    }
}
