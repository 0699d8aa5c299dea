//! Strict JSON with spans, read field by field so that one mistake hides no other.

mod node;
mod object;
mod syntax;

use std::cell::RefCell;
use std::ops::Range;

pub(crate) use node::Node;
pub(crate) use object::Object;
pub(crate) use syntax::{check_text, parse};

use crate::{Diagnostic, Report, Source};

/// What messages call the outermost value. Its keys go by their own names alone.
const ROOT: &str = "the manifest";

/// A JSON file, and the findings about it so far.
pub(crate) struct Document<'a> {
    source: &'a Source,
    report: RefCell<Report>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        Self { source, report: RefCell::default() }
    }

    pub(crate) fn root(&'a self, value: &'a jsonc_parser::ast::Value<'a>) -> Node<'a> {
        Node::new(self, value, ROOT.into())
    }

    pub(crate) fn report(&self, span: Range<usize>, found: Diagnostic) {
        self.report.borrow_mut().push(found.at(self.source, span));
    }

    pub(crate) fn take_report(&self) -> Report {
        self.report.take()
    }
}

fn span(of: &impl jsonc_parser::common::Ranged) -> Range<usize> {
    of.start()..of.end()
}
