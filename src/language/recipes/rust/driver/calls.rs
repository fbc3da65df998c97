//! The calls of a design problem, which are all read before the clock starts.

use crate::json::ToJson;

pub trait Pending<Owner> {
    fn make(&mut self, object: &mut Owner);
    /// Its method's number, and its result.
    fn reply(&self) -> [&dyn ToJson; 2];
}

pub type Calls<Owner> = Vec<Box<dyn Pending<Owner>>>;

struct Made<Owner, Arguments, Result> {
    method: usize,
    arguments: Arguments,
    call: fn(&mut Owner, &mut Arguments) -> Result,
    result: Option<Result>,
}

impl<Owner, Arguments, Result: ToJson> Pending<Owner> for Made<Owner, Arguments, Result> {
    fn make(&mut self, object: &mut Owner) {
        self.result = Some((self.call)(object, &mut self.arguments));
    }

    fn reply(&self) -> [&dyn ToJson; 2] {
        [&self.method, &self.result]
    }
}

pub fn pending<Owner: 'static, Arguments: 'static, Result: ToJson + 'static>(
    method: usize,
    arguments: Arguments,
    call: fn(&mut Owner, &mut Arguments) -> Result,
) -> Box<dyn Pending<Owner>> {
    Box::new(Made { method, arguments, call, result: None })
}

/// A later call may change the nodes that a method has returned, so they are written at once.
pub struct Written(String);

impl Written {
    pub fn of(value: impl ToJson) -> Written {
        let mut text = String::new();
        value.write(&mut text);
        Written(text)
    }
}

impl ToJson for Written {
    fn write(&self, out: &mut String) {
        out.push_str(&self.0)
    }
}
