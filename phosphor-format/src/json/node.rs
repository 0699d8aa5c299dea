//! One JSON value. Asking for the wrong type reports it and gives `None`.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use jsonc_parser::ast::Value;

use super::{Document, Object, span};
use crate::Diagnostic;
use crate::diagnostic::{nearest, one_of, quoted};
use crate::value::whole;

#[derive(Clone)]
pub(crate) struct Node<'a> {
    document: &'a Document<'a>,
    pub value: &'a Value<'a>,
    /// What messages call it, such as "`min` of param `speed`".
    name: String,
}

impl<'a> Node<'a> {
    pub(super) fn new(document: &'a Document<'a>, value: &'a Value<'a>, name: String) -> Self {
        Self { document, value, name }
    }

    pub(crate) fn span(&self) -> Range<usize> {
        span(self.value)
    }

    pub(crate) fn report(&self, found: Diagnostic) {
        self.document.report(self.span(), found);
    }

    /// Reports an error whose `fault` reads on from this value's name.
    pub(crate) fn refuse<T>(
        &self,
        code: &'static str,
        fault: impl Display,
        help: impl Into<String>,
    ) -> Option<T> {
        self.report(Diagnostic::error(code, format!("{} {fault}", self.name)).with_help(help));
        None
    }

    /// Reports that this value is not the `expected` one.
    pub(crate) fn expected<T>(&self, code: &'static str, expected: impl Display) -> Option<T> {
        let text = self.document.source.text().get(self.span()).unwrap_or_default();
        let found = match self.value {
            Value::Object(_) => "an object".into(),
            Value::Array(_) if text.contains('\n') => "this list".into(),
            _ => quoted(text),
        };
        self.refuse(code, format_args!("cannot be {found}"), format!("write {expected}"))
    }

    pub(crate) fn string(&self) -> Option<&'a str> {
        match self.value {
            Value::StringLit(string) => Some(&string.value),
            _ => self.expected("wrong-type", "a string, in double quotes"),
        }
    }

    /// A string of at most `most` chars.
    pub(crate) fn string_up_to(&self, most: usize) -> Option<&'a str> {
        let string = self.string()?;
        match string.chars().count() {
            chars if chars > most => self.refuse(
                "limit",
                format_args!("has {chars} characters, and the limit is {most}"),
                "shorten it",
            ),
            _ => Some(string),
        }
    }

    /// A string of at most `most` chars that is not blank.
    pub(crate) fn words(&self, most: usize) -> Option<&'a str> {
        let string = self.string_up_to(most)?;
        if string.trim().is_empty() {
            self.refuse("bad-value", "is blank", "write at least one word")
        } else {
            Some(string)
        }
    }

    pub(crate) fn bool(&self) -> Option<bool> {
        match self.value {
            Value::BooleanLit(bool) => Some(bool.value),
            _ => self.expected("wrong-type", "`true` or `false`, with no quotes"),
        }
    }

    /// The number, if it is one. It reports nothing.
    pub(crate) fn as_number(&self) -> Option<f64> {
        self.value.as_number_lit()?.value.parse().ok()
    }

    /// A number that a shader's `float` can hold.
    pub(crate) fn number(&self) -> Option<f64> {
        match self.as_number() {
            Some(number) if (number as f32).is_finite() => Some(number),
            Some(_) => self.expected("bad-value", "a number that fits a 32-bit float"),
            None => self.expected("wrong-type", "a number, with no quotes"),
        }
    }

    pub(crate) fn float(&self) -> Option<f32> {
        self.number().map(|number| number as f32)
    }

    pub(crate) fn positive(&self) -> Option<f64> {
        let number = self.number()?;
        if number as f32 > 0.0 {
            Some(number)
        } else {
            self.expected("bad-value", "a number above 0")
        }
    }

    pub(crate) fn int(&self) -> Option<i32> {
        whole(self.number()?)
            .or_else(|| self.expected("bad-value", "a whole number that fits a 32-bit int"))
    }

    pub(crate) fn int_in(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let int = whole(self.number()?)
            .and_then(|int| u32::try_from(int).ok())
            .filter(|int| range.contains(int));
        int.or_else(|| {
            self.expected(
                "limit",
                format_args!("a whole number from {} to {}", range.start(), range.end()),
            )
        })
    }

    /// The choice whose word this is.
    pub(crate) fn keyword<T: Copy + Display>(&self, choices: &[T]) -> Option<T> {
        let word = self.value.as_string_lit().map(|string| &*string.value);
        let words: Vec<_> = choices.iter().map(T::to_string).collect();
        if let Some(index) = words.iter().position(|choice| Some(choice.as_str()) == word) {
            return Some(choices[index]);
        }
        let words = || words.iter().map(String::as_str);
        let guess = word
            .and_then(|word| nearest(word, words()))
            .map(|near| format!(" (did you mean `{near}`?)"));
        self.expected("bad-value", one_of(words()) + &guess.unwrap_or_default())
    }

    /// The items of a list of at most `most`. Some past the limit come too, for their own mistakes.
    pub(crate) fn list(&self, most: usize) -> Option<Vec<Node<'a>>> {
        let Value::Array(array) = self.value else {
            return self.expected("wrong-type", "a list, from `[` to `]`");
        };
        let count = array.elements.len();
        if count > most {
            self.refuse::<()>(
                "limit",
                format_args!("has {count} items, and the limit is {most}"),
                format!("remove {}", count - most),
            );
        }
        let item = |(index, value)| {
            Node::new(self.document, value, format!("item {} of {}", index + 1, self.name))
        };
        Some(array.elements.iter().take(most.saturating_mul(2)).enumerate().map(item).collect())
    }

    pub(crate) fn object(&self) -> Option<Object<'a>> {
        match self.value {
            Value::Object(object) => Some(Object::new(self.document, object, self.name.clone())),
            _ => self.expected("wrong-type", "an object, from `{` to `}`"),
        }
    }
}
