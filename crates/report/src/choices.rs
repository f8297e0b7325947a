//! Enums whose variants have the names that flags and links use.

/// Defines such an enum. The crate that calls this needs `serde`, and a feature `typescript`.
#[macro_export]
macro_rules! named_choices {
    ($(#[$doc:meta])* $choice:ident { $($(#[$about:meta])* $variant:ident $name:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        $(#[$doc])*
        pub enum $choice { $($(#[$about])* #[serde(rename = $name)] $variant,)* }

        impl $choice {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }
        }
    };
}
