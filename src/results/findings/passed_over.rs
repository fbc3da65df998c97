//! Files that were found and not used, and whether a result could depend on them.

/// Files that are not used, all for one reason.
#[derive(Clone, Debug, PartialEq)]
pub struct PassedOver {
    pub why: WhyPassedOver,
    /// Names as messages give them. A folder's ends in a slash, and one inside a zip is no path.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum WhyPassedOver {
    /// No case, program or setting names them.
    Unused,
    /// Each is an `out` file whose input has an `ans` file too.
    SecondAnswer,
    /// A run by hand leaves such files, and no test rests on them.
    LeftByHand,
    /// A Polygon package keeps them for testsets that decide no final verdict.
    OtherTestsets,
    /// A Polygon package tags them `do-not-run`.
    NotToBeRun,
    /// The ICPC's format has a judge ignore files with such names.
    NameNotAllowed,
    /// A package's `submissions.yaml` has patterns that match no submission.
    IdleRules {
        patterns: Vec<String>,
    },
    /// A `ladder.yaml` whose folder does not hold the problem may be a submission's.
    NotOwnersSettings,
    /// Beside the source's own tests, they are named after a source that may be yet to come.
    OtherProblems,
    /// In a tree, they are sources that are no problem's solutions.
    Strays,
    /// They are sources whose only cases are in a statement that cannot be used.
    UnusableStatement {
        why: String,
    },
    /// Each is a `ladder.yaml` above one of several problems, and below the current folder.
    InnerSettings,
    AnswerWithoutInput,
    /// Each would be a case's answer, but the solution may have written it.
    MayBeOwnOutput,
    /// The files' names do not say whether they are tests of the source with this stem.
    Unclaimed {
        stem: String,
    },
    /// The files look like ladder's settings, but have a name or a place that is not read.
    UnreadSettings,
    /// A zip among the tests holds settings or a file of cases, and only pairs are read from a zip.
    Zipped,
    /// Nothing says what is expected of a package's submission, because of this fault in its tag.
    UnknownTag {
        fault: String,
    },
    /// A file of cargo-compete's asks for tests that are kept in that tool's cache.
    SystemTests,
}

impl PassedOver {
    /// `None` if there are no files.
    pub fn of(why: WhyPassedOver, files: impl IntoIterator<Item = String>) -> Option<PassedOver> {
        let files = Vec::from_iter(files);
        (!files.is_empty()).then_some(PassedOver { why, files })
    }

    /// Whether a verdict, a mark or a limit could change if the files were used.
    pub fn is_doubt(&self) -> bool {
        use WhyPassedOver::*;
        match self.why {
            Unused
            | SecondAnswer
            | LeftByHand
            | OtherTestsets
            | NotToBeRun
            | NameNotAllowed
            | NotOwnersSettings
            | OtherProblems
            | Strays
            | UnusableStatement { .. }
            | IdleRules { .. } => false,
            AnswerWithoutInput
            | MayBeOwnOutput
            | Unclaimed { .. }
            | UnreadSettings
            | InnerSettings
            | Zipped
            | UnknownTag { .. }
            | SystemTests => true,
        }
    }
}
