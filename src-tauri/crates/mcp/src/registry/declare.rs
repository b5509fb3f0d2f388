//! One declaration of a tool's parameters gives both its `Arguments` and the list that clients are shown.

use std::fmt::{self, Display};
use std::marker::PhantomData;

use inkline_library::Object;
use inkline_library::ops::revise::Edit;
use serde::Deserialize;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};
use serde_json::Value;

use super::params::{Kind, Param, Presence, camel_case};

/// Each field is `name: Type`, then `= default` if it has one, then `=>` and methods of [`Param`].
///
/// A field is required unless it is an `Option` or has a default. Clients see its name in camelCase.
/// A last `..name` is an object of the [`RowField`]s that were given.
macro_rules! arguments {
    (
        $(#[$attribute:meta])*
        struct $name:ident {
            $($field:ident: $type:ty $(= $default:expr)? $(=> $($method:ident($($value:expr),*)).+)?,)*
            $(..$row:ident)?
        }
    ) => {
        $(#[$attribute])*
        struct $name {
            $($field: $type,)*
            $($row: inkline_library::Object,)?
        }

        impl $crate::registry::declare::Declared for $name {
            fn params() -> Vec<$crate::registry::params::Param> {
                vec![$(
                    $crate::registry::declare::param::<$type>(stringify!($field), None$(.or(Some($default)))?)
                        $($(.$method($($value),*))+)?
                ),*]
            }

            fn read(mut given: inkline_library::Object) -> serde_json::Result<$name> {
                use $crate::registry::declare::take;
                Ok($name {
                    $($field: take(&mut given, stringify!($field), None$(.or(Some($default)))?)?,)*
                    $($row: given,)?
                })
            }
        }
    };
}
pub(crate) use arguments;

/// What [`arguments`] implements.
pub trait Declared: Sized {
    fn params() -> Vec<Param>;

    /// `given` has been validated against `params`.
    fn read(given: Object) -> serde_json::Result<Self>;

    /// For a tool that works in a library.
    fn params_and_root() -> Vec<Param> {
        Self::params().into_iter().chain([root()]).collect()
    }
}

/// The registry reads it, and no tool sees it. The server's instructions explain it, once for all tools.
pub fn root() -> Param {
    param::<Option<String>>("root", None)
}

pub fn param<T: Argument>(field: &'static str, default: Option<T>) -> Param {
    let field = bare(field);
    let presence =
        if T::MAY_BE_ABSENT || default.is_some() { Presence::Optional } else { Presence::Required };
    Param { field, name: camel_case(field), kind: T::kind(), about: "", presence }
}

pub fn take<T: Argument>(given: &mut Object, field: &str, default: Option<T>) -> serde_json::Result<T> {
    let field = bare(field);
    let value = match T::IS_ROW_FIELD {
        true => None,
        false => given.shift_remove(&camel_case(field)).or_else(|| given.shift_remove(field)),
    };
    match (value, default) {
        (None, Some(default)) => Ok(default),
        (value, _) => serde_json::from_value(value.unwrap_or(Value::Null)),
    }
}

fn bare(field: &str) -> &str {
    field.trim_start_matches("r#").trim_start_matches('_')
}

/// A type that a parameter can have.
pub trait Argument: DeserializeOwned {
    const MAY_BE_ABSENT: bool = false;
    const IS_ROW_FIELD: bool = false;

    fn kind() -> Kind;
}

macro_rules! kinds {
    ($($type:ty => $kind:expr,)*) => {
        $(impl Argument for $type {
            fn kind() -> Kind {
                $kind
            }
        })*
    };
}

kinds! {
    String => Kind::Text,
    bool => Kind::Flag,
    u32 => Kind::Integer(0, u32::MAX.into()),
    usize => Kind::Integer(0, i64::MAX),
    i64 => Kind::Integer(i64::MIN, i64::MAX),
    f64 => Kind::Number,
    Object => Kind::Object,
    Vec<String> => Kind::Texts,
    Vec<usize> => Kind::Integers,
    Vec<Value> => Kind::Records(&[]),
    Vec<Object> => Kind::Records(&[]),
    Vec<Edit> => Kind::Records(&["find", "replace"]),
}

impl<T: Argument> Argument for Option<T> {
    const MAY_BE_ABSENT: bool = true;

    fn kind() -> Kind {
        T::kind()
    }
}

/// An optional parameter that the tool passes on as a field of a record. Its name starts with `_`.
#[derive(Deserialize)]
pub struct RowField<T>(PhantomData<T>);

impl<T: Argument> Argument for RowField<T> {
    const MAY_BE_ABSENT: bool = true;
    const IS_ROW_FIELD: bool = true;

    fn kind() -> Kind {
        T::kind()
    }
}

/// An enum whose variants, as serde names them, are the values that a parameter may have.
pub trait OneOf: DeserializeOwned {}

impl<T: OneOf> Argument for T {
    fn kind() -> Kind {
        let refusal = T::deserialize(StrDeserializer::<VariantNames>::new("")).err();
        Kind::Choice(refusal.map_or(&[], |names| names.0))
    }
}

/// Serde tells an enum's variants only in the error for a name that is none of them.
#[derive(Debug)]
struct VariantNames(&'static [&'static str]);

impl de::Error for VariantNames {
    fn custom<T: Display>(_: T) -> VariantNames {
        VariantNames(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> VariantNames {
        VariantNames(expected)
    }
}

impl Display for VariantNames {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.join(", "))
    }
}

impl std::error::Error for VariantNames {}
