//! Declares an enum of codes, so that a code's name, meaning and class stand in one place.

/// A variant's doc comment is its description in the OpenAPI document and in `docs/errors.md`.
macro_rules! codes {
    (
        $(#[$about:meta])*
        pub enum $codes:ident, with $class_of:ident: $class:ident {
            $($(#[doc = $description:literal])+ $code:ident = $name:literal, $value:ident;)+
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        pub enum $codes {
            $($(#[doc = $description])+ #[serde(rename = $name)] $code,)+
        }

        impl $codes {
            pub const ALL: &[Self] = &[$(Self::$code),+];

            /// `None` for a code that this release does not have.
            pub fn parse(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|code| code.as_str() == name)
            }

            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)+
                }
            }

            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$code => concat!($($description),+).trim_start(),)+
                }
            }

            pub fn $class_of(self) -> $class {
                match self {
                    $(Self::$code => $class::$value,)+
                }
            }
        }
    };
}

pub(super) use codes;
