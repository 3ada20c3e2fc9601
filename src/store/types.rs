//! How our own types are read from columns.

use sqlx::error::BoxDynError;
use sqlx::postgres::{PgHasArrayType, PgTypeInfo, PgValueRef};
use sqlx::{Decode, Postgres, Type};

use crate::base::{Digest, Name};
use crate::domain::delegation::Status;
use crate::domain::experiment::{Arm, ExperimentState};
use crate::domain::review::ReviewState;
use crate::domain::role::Role;
use crate::domain::skill::Encoding;

macro_rules! column_type {
    ($ours:ty, $theirs:ty, $convert:expr) => {
        impl Type<Postgres> for $ours {
            fn type_info() -> PgTypeInfo {
                <$theirs as Type<Postgres>>::type_info()
            }
        }

        impl Decode<'_, Postgres> for $ours {
            fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
                Ok($convert(<$theirs as Decode<Postgres>>::decode(value)?)?)
            }
        }
    };
}

column_type!(Digest, &[u8], |bytes: &[u8]| bytes.try_into().map(Digest::from_bytes));
column_type!(Name, &str, str::parse::<Name>);
column_type!(Encoding, &str, str::parse::<Encoding>);
column_type!(Role, &str, |role| Role::parse(role).ok_or("unknown role"));
column_type!(Status, &str, |status| Status::parse(status).ok_or("unknown status"));
column_type!(Arm, &str, |arm| Arm::parse(arm).ok_or("unknown arm"));
column_type!(ExperimentState, &str, |state| ExperimentState::parse(state).ok_or("unknown state"));
column_type!(ReviewState, &str, |state| ReviewState::parse(state).ok_or("unknown state"));

impl PgHasArrayType for Name {
    fn array_type_info() -> PgTypeInfo {
        String::array_type_info()
    }
}
