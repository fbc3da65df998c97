//! Cuts two outputs down to a few lines each. They are compared first, so that both are cut at the
//! same place, and a right line is never left without its partner.

use std::time::Duration;

use similar::{Algorithm, DiffTag};

use crate::text::escape_invalid;

const LINES_BEFORE: usize = 2;
const LINES_SHOWN: usize = 8;
pub const LINES_COMPARED: usize = 500;
pub const LINE_BYTES: usize = 72;

/// One output, from a little before the place to show.
struct LineWindow<'a> {
    lines: Vec<&'a [u8]>,
    has_earlier_lines: bool,
    /// The place is in this one of `lines`, at this byte.
    line: usize,
    column: usize,
    /// Each line that is shown has the column that must be seen in it.
    shown: Vec<usize>,
}

pub fn shared_bytes(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// The first lines of an output that has no other to be compared with.
pub fn start(text: &[u8]) -> String {
    let mut window = LineWindow::new(text, 0);
    window.shown = vec![0; window.lines.len().min(LINES_SHOWN)];
    window.text(false)
}

/// Spaces at the ends of lines make no difference here, since they would not be seen.
pub fn around_first_difference(expected: &[u8], got: &[u8]) -> (String, String) {
    let mut places = [(expected, 0), (got, 0)];
    for (want, give) in lines_of(expected).zip(lines_of(got)) {
        if want.trim_ascii_end() != give.trim_ascii_end() {
            let shared = shared_bytes(want, give);
            return around(places.map(|(text, at)| (text, at + shared)), false);
        }
        places[0].1 += want.len();
        places[1].1 += give.len();
    }
    around(places, false)
}

/// Each output comes with the byte that must be seen in it.
pub fn around(places: [(&[u8], usize); 2], shows_whitespace: bool) -> (String, String) {
    let [mut expected, mut got] = places.map(|(text, at)| LineWindow::new(text, at));
    let [old, new] = [&expected, &got].map(|window| {
        let lines = window.lines.iter();
        Vec::from_iter(lines.map(|line| visible(line, shows_whitespace)))
    });
    let deadline = std::time::Instant::now() + Duration::from_millis(200);
    let changes =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline));
    for change in changes {
        let (tag, olds, news) = change.as_tag_tuple();
        let mut counts = [olds.len().min(expected.room()), news.len().min(got.room())];
        if tag == DiffTag::Equal {
            counts = [counts[0].min(counts[1]); 2];
        }
        // A line and its partner show the same columns: those where they part, if they do.
        let column = |step: usize| match tag {
            DiffTag::Replace if step < olds.len().min(news.len()) => {
                shared_bytes(old[olds.start + step], new[news.start + step])
            }
            _ => expected.column,
        };
        let [old_columns, new_columns] = counts.map(|count| Vec::from_iter((0..count).map(column)));
        let is_whole = counts == [olds.len(), news.len()];
        expected.show(old_columns, tag);
        got.show(new_columns, tag);
        if !is_whole {
            break;
        }
    }
    (expected.text(shows_whitespace), got.text(shows_whitespace))
}

fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|byte| *byte == b'\n')
}

fn visible(line: &[u8], shows_whitespace: bool) -> &[u8] {
    match shows_whitespace {
        true => line,
        false => line.trim_ascii_end(),
    }
}

impl<'a> LineWindow<'a> {
    fn new(text: &'a [u8], at: usize) -> LineWindow<'a> {
        let mut before = text[..at].rsplit(|byte| *byte == b'\n');
        let column = before.next().map_or(0, <[u8]>::len);
        let earlier: Vec<usize> = before
            .take(LINES_BEFORE)
            .map(|line| line.len() + 1)
            .collect();
        let start = at - column - earlier.iter().sum::<usize>();
        LineWindow {
            lines: lines_of(&text[start..]).take(LINES_COMPARED).collect(),
            has_earlier_lines: start > 0,
            line: earlier.len(),
            column,
            shown: Vec::new(),
        }
    }

    fn room(&self) -> usize {
        LINES_SHOWN - self.shown.len()
    }

    /// Under a tolerance, the place to show need not be the first where the two lines part.
    fn show(&mut self, columns: Vec<usize>, tag: DiffTag) {
        for column in columns {
            let is_place = self.shown.len() == self.line && tag != DiffTag::Equal;
            self.shown.push(if is_place { self.column } else { column });
        }
    }

    fn text(&self, shows_whitespace: bool) -> String {
        let mut out = String::from(if self.has_earlier_lines { "…\n" } else { "" });
        for (line, column) in self.lines.iter().zip(&self.shown) {
            out += &cut_line(line, *column, shows_whitespace);
        }
        if self.lines.len() > self.shown.len() {
            out += "…\n";
        }
        out
    }
}

fn cut_line(line: &[u8], column: usize, shows_whitespace: bool) -> String {
    let body = visible(line.strip_suffix(b"\n").unwrap_or(line), shows_whitespace);
    let is_inside_letter = |at: &usize| body.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let boundary = |at: usize| {
        (at..at + 3)
            .find(|at| !is_inside_letter(at))
            .unwrap_or(at)
            .min(body.len())
    };
    let from = if body.len() > LINE_BYTES && column >= LINE_BYTES - 12 {
        boundary((column - LINE_BYTES / 2).min(body.len() - LINE_BYTES / 2))
    } else {
        0
    };
    let to = boundary(from + LINE_BYTES);
    let mut shown = escape_invalid(&body[from..to]);
    if shows_whitespace {
        shown = shown
            .replace(' ', "·")
            .replace('\t', "→")
            .replace('\r', "␍");
    }
    let start = if from > 0 { "…" } else { "" };
    let end = if to < body.len() {
        "…"
    } else if shows_whitespace && line.ends_with(b"\n") {
        "␊"
    } else {
        ""
    };
    format!("{start}{shown}{end}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(numbers: impl Iterator<Item = u32>) -> Vec<u8> {
        String::from_iter(numbers.map(|number| format!("{number}\n"))).into_bytes()
    }

    #[test]
    fn a_missing_or_extra_line_leaves_no_right_line_without_its_partner() {
        let whole = "0\n1\n2\n3\n4\n5\n6\n7\n…\n".to_string();
        let late = "1\n2\n3\n4\n5\n6\n7\n…\n".to_string();
        let missing = around_first_difference(&lines(0..60), &lines(1..60));
        assert_eq!(missing, (whole.clone(), late.clone()));
        let extra = around_first_difference(&lines(1..60), &lines(0..60));
        assert_eq!(extra, (late, whole));
    }

    #[test]
    fn outputs_that_start_alike_are_shown_where_they_part() {
        let (expected, got) = around_first_difference(&lines(0..60), &lines((0..59).chain([7])));
        assert_eq!((&*expected, &*got), ("…\n57\n58\n59\n", "…\n57\n58\n7\n"));
    }

    #[test]
    fn long_lines_that_differ_late_are_not_shown_as_equal() {
        let [expected, got] = ["1", "2"].map(|end| format!("{end}\n{}{end}\n", "x".repeat(300)));
        let (expected, got) = around_first_difference(expected.as_bytes(), got.as_bytes());
        assert!(expected.ends_with("x1\n") && got.ends_with("x2\n"), "{got}");
    }
}
