//! Makes a value that must occur in a list one of its items.

use super::state::Repair;

impl Repair<'_> {
    pub(super) fn members(&mut self) {
        for membership in &self.schema.rules.memberships {
            let mut items = self.view().all_values(&membership.within);
            let args = &self.test.args;
            if items.is_empty() || items.contains(&args[membership.param]) {
                continue;
            }
            let start = self.chooser.index(items.len());
            items.rotate_left(start);
            // Two such values must often differ, so an item that no parameter has comes first.
            let unused = items.iter().position(|item| !args.contains(item));
            self.test.args[membership.param] = items.swap_remove(unused.unwrap_or(0));
            self.has_changed = true;
        }
    }
}
