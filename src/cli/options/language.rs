//! The option that chooses the language of reasons.

use clap::Args;

use crate::view::Language;

#[derive(Args)]
pub(in crate::cli) struct LanguageOption {
    /// The language of the reasons: en or it
    #[arg(long = "lang", value_name = "CODE", default_value = "en")]
    pub language: Language,
}
