//! Each solution's points, or its share of the best.

use unicode_width::UnicodeWidthStr;

use super::page::{BOLD, Cell, DIM, GOOD, PLAIN, Page};
use crate::report::scores::{self, ScoreCell};
use crate::results::records::{ProblemRecord, Report};

const WIDEST_NAME: usize = 32;
/// Columns that do not fit go into a further table. Only `--verbose` draws more tables than this.
const MOST_TABLES: usize = 2;

pub fn draw(page: &mut Page, report: &Report, problem: &ProblemRecord, is_verbose: bool) {
    let Some(table) = scores::table(report, problem) else {
        return;
    };
    let titles: Vec<&String> = table.headings.iter().chain(&table.parts).collect();
    let cells = |at: usize| {
        table
            .rows
            .iter()
            .filter_map(move |row| row.totals.iter().chain(&row.parts).nth(at))
    };
    let name_width = table
        .rows
        .iter()
        .map(|row| row.solution.width())
        .max()
        .unwrap_or(0)
        .min(WIDEST_NAME);
    let mut tables: Vec<Vec<usize>> = Vec::new();
    let mut room = 0;
    for (at, title) in titles.iter().enumerate() {
        let width = cells(at)
            .map(|cell| cell.0.width())
            .fold(title.width(), usize::max)
            + 2;
        if width > room {
            tables.push(Vec::new());
            room = page.width.saturating_sub(name_width + 2);
        }
        room = room.saturating_sub(width);
        tables
            .last_mut()
            .into_iter()
            .for_each(|columns| columns.push(at));
    }
    let most = if is_verbose { usize::MAX } else { MOST_TABLES };
    for columns in tables.iter().take(most) {
        let mut rows: Vec<Vec<Cell>> = vec![vec![(BOLD, "scores".into())]];
        rows.extend(
            table
                .rows
                .iter()
                .map(|row| vec![(PLAIN, row.solution.clone())]),
        );
        for &at in columns {
            rows[0].push((DIM, titles[at].clone()));
            for (row, ScoreCell(text, is_best)) in rows[1..].iter_mut().zip(cells(at)) {
                row.push((if *is_best { GOOD } else { PLAIN }, text.clone()));
            }
        }
        page.table(&format!("<{}", ">".repeat(columns.len())), &rows);
    }
    let more = if tables.len() > most {
        "; --verbose shows the other columns"
    } else {
        ""
    };
    page.paragraph(DIM, 2, &format!("{}{more}", table.caption));
    page.end_line();
}
