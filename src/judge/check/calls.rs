//! Compares the results of a design problem's calls, and names the first that is wrong.

use super::values::{self, Precision};
use crate::input::{Signature, Value};
use crate::results::records::Detail;
use crate::text::{clip, counted};

/// Each answer starts with the constructor's null.
pub fn difference(
    signature: &Signature,
    calls: &[Value],
    precision: Precision,
    expected: &Value,
    got: &Value,
) -> Option<Detail> {
    let (wanted, given) = (expected.items(), got.items());
    if wanted.len() != given.len() {
        let message = format!(
            "expected {}, got {}",
            counted(wanted.len(), "result"),
            given.len()
        );
        return Some(Detail::saying(message));
    }
    let results = wanted.iter().zip(given).skip(1);
    let mut unequal = (1..)
        .zip(calls)
        .zip(results)
        .filter(|(_, (want, give))| want != give);
    unequal.find_map(|((number, call), (want, give))| {
        let mut ty = signature.answer.item(signature.method_of(call)?)?.clone();
        ty.tolerance = ty.tolerance.or(signature.answer.tolerance);
        let detail = values::difference(&ty, precision, want, give)?;
        let call = clip(&signature.spell_method_call(call)?, 60);
        Some(Detail {
            message: format!("call {number}, {call}: {}", detail.message),
            ..detail
        })
    })
}
