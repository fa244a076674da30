//! Errors, as the terminal shows them.

use crate::Status;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use manasolve::{ParseError, protocol};
use std::io::{self, Write};
use std::ops::Range;

pub(crate) enum Failure {
    /// The reader of our output has gone, which is no fault of ours or theirs.
    ClosedPipe,
    Input(Box<Diagnosis>),
}

pub(crate) struct Diagnosis {
    /// The same error, as `--json` gives it.
    pub(crate) error: protocol::Problem,
    title: String,
    place: Option<Place>,
    help: Option<String>,
}

struct Place {
    text: String,
    span: Range<usize>,
    line: usize,
}

impl Failure {
    pub(crate) fn new(code: &'static str, message: impl std::fmt::Display) -> Self {
        protocol::Problem::new(code, message).into()
    }

    /// An error in the part of `text` that starts at byte `offset`.
    pub(crate) fn parse(error: ParseError, text: &str, offset: usize) -> Self {
        let (span, title, help) = (error.span(), error.cause().to_string(), Some(error.hint().into()));
        Self::Input(Box::new(Diagnosis { error: error.into(), title, place: None, help }))
            .at(text, span.start + offset..span.end + offset)
    }

    fn change(mut self, change: impl FnOnce(&mut Diagnosis)) -> Self {
        if let Self::Input(diagnosis) = &mut self {
            change(diagnosis);
        }
        self
    }

    pub(crate) fn at(self, text: &str, span: Range<usize>) -> Self {
        self.change(|diagnosis| diagnosis.place = Some(Place { text: text.into(), span, line: 1 }))
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.change(|diagnosis| diagnosis.place.iter_mut().for_each(|place| place.line = line))
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        self.change(|diagnosis| {
            diagnosis.help =
                Some(diagnosis.help.iter().cloned().chain([help.into()]).collect::<Vec<_>>().join("\n"));
        })
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Self::ClosedPipe => Status::Yes,
            Self::Input(diagnosis) if diagnosis.error.code == "out_of_budget" => Status::OutOfBudget,
            Self::Input(_) => Status::BadInput,
        }
    }

    /// Writes the error to standard error.
    pub(crate) fn report(self) -> Status {
        if let Self::Input(diagnosis) = &self {
            let mut group = Group::with_title(Level::ERROR.primary_title(&diagnosis.title));
            if let Some(Place { text, span, line }) = &diagnosis.place {
                group = group.element(
                    Snippet::source(text)
                        .line_start(*line)
                        .annotation(AnnotationKind::Primary.span(span.clone())),
                );
            }
            let group = group.elements(diagnosis.help.iter().map(|help| Level::HELP.message(help)));
            // With standard error gone too, the exit status is all that is left to say it.
            let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
        }
        self.status()
    }
}

impl From<protocol::Problem> for Failure {
    fn from(error: protocol::Problem) -> Self {
        Self::Input(Box::new(Diagnosis { title: error.message.clone(), error, place: None, help: None }))
    }
}

impl From<manasolve::cards::CardError> for Failure {
    fn from(error: manasolve::cards::CardError) -> Self {
        protocol::Problem::from(error).into()
    }
}

impl From<manasolve::framework::SetupError> for Failure {
    fn from(error: manasolve::framework::SetupError) -> Self {
        Self::new("invalid_setup", error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::new("io", error) }
    }
}
