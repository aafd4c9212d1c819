//! Structs that name the members of a host's JSON object.

/// Declares a struct with a field for each member that the code knows, and reads it in one pass with `From<Raw>`.
///
/// A host may give a member any JSON type, so a field is a [`Raw`](super::Raw), or another such struct. A member that is
/// missing is null, and so is every member of a value that is no object. A struct that starts with `..source,`
/// also keeps the whole value, in a field of that name.
macro_rules! members {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident { $(..$whole:ident,)? $($(#[$field_doc:meta])* $field:ident: $kind:ident,)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name<'a> {
            $(
                /// The whole value, as the host sent it.
                pub $whole: $crate::json::Raw<'a>,
            )?
            $($(#[$field_doc])* pub $field: $kind<'a>,)*
        }

        impl<'a> From<$crate::json::Raw<'a>> for $name<'a> {
            fn from(source: $crate::json::Raw<'a>) -> Self {
                let mut read = Self { $($whole: source,)? ..Self::default() };
                for (name, value) in source.members() {
                    $(if name == stringify!($field).trim_start_matches("r#") {
                        read.$field = value.into();
                    })*
                }
                read
            }
        }
    )*};
}

pub(crate) use members;
