//! Lets flags take the domain's enums, which know nothing of clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::domain::delegation::Status;
use crate::domain::experiment::{Arm, OnBetter, OnWorse};
use crate::domain::role::Role;

impl ValueEnum for Status {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()))
    }
}

impl ValueEnum for Role {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Reader => "Reads the library, configuration, delegations and activity",
            Self::Member => "Reads the library, and syncs and delegates for itself alone",
            Self::Publisher => "A reader that also uploads inactive versions to packs that exist",
            Self::Orchestrator => "Also preflights, delegates, sets statuses and loads",
            Self::Curator => {
                "Also changes packs, skills and grants, revokes, and cancels delegations"
            }
            Self::Admin => "Does everything, with tokens and workspaces",
        };
        Some(PossibleValue::new(self.as_str()).help(help))
    }
}

impl ValueEnum for Arm {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Control, Self::Candidate]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()))
    }
}

impl ValueEnum for OnWorse {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Stop, Self::Hold]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::Stop { "stop" } else { "hold" }))
    }
}

impl ValueEnum for OnBetter {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Hold, Self::Promote]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::Hold { "hold" } else { "promote" }))
    }
}
