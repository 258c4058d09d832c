//! One description of a reply, which both writes it and gives its schema.
//!
//! A field is a key and a function of the reply's subject. A writer calls the function; the schema
//! needs only the type that it returns.

use serde_json::{Value as Json, json};

use super::fields::{Fields, Form};
use super::typed::Typed;
use crate::locale::Locale;

/// Takes the fields of a reply about a `T`, in order.
pub struct Outline<'f, T, F> {
    /// `None` while the schema is made.
    subject: Option<T>,
    /// Whether every reply of this keyword has the subject.
    is_certain: bool,
    fields: &'f mut F,
    pub locale: Locale,
}

impl<'f, T: Copy, F: Fields> Outline<'f, T, F> {
    pub fn new(subject: Option<T>, locale: Locale, fields: &'f mut F) -> Self {
        Self { subject, is_certain: true, fields, locale }
    }

    /// Adds a field in some form, if there is a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn maybe_as<V: Typed>(
        &mut self,
        form: Form,
        key: &'static str,
        get: impl FnOnce(T) -> Option<V>,
    ) -> &mut Self {
        match self.subject.map(get) {
            Some(Some(value)) => self.fields.one(form, key, value.value()),
            Some(None) => {}
            None => self.fields.declare(key, false, V::schema),
        }
        self
    }

    /// Adds a field in some form.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_as<V: Typed>(
        &mut self,
        form: Form,
        key: &'static str,
        get: impl FnOnce(T) -> V,
    ) -> &mut Self {
        match self.subject {
            Some(subject) => self.fields.one(form, key, get(subject).value()),
            None => self.fields.declare(key, self.is_certain, V::schema),
        }
        self
    }

    /// Adds `key=value`. An `Option` that is `None` is written as such.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with<V: Typed>(&mut self, key: &'static str, get: impl FnOnce(T) -> V) -> &mut Self {
        self.with_as(Form::Keyed, key, get)
    }

    /// Adds a word, which JSON calls `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn word<V: Typed>(&mut self, name: &'static str, get: impl FnOnce(T) -> V) -> &mut Self {
        self.with_as(Form::Bare, name, get)
    }

    /// Adds `key=value` if there is a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn maybe<V: Typed>(
        &mut self,
        key: &'static str,
        get: impl FnOnce(T) -> Option<V>,
    ) -> &mut Self {
        self.maybe_as(Form::Keyed, key, get)
    }

    /// Adds a key that only JSON has, if there is a value.
    pub fn in_json<V: Typed>(
        &mut self,
        key: &'static str,
        get: impl FnOnce(T) -> Option<V>,
    ) -> &mut Self {
        self.maybe_as(Form::JsonOnly, key, get)
    }

    /// Adds `key=yes` if the flag is set.
    pub fn flag(&mut self, key: &'static str, is_set: impl FnOnce(T) -> bool) -> &mut Self {
        self.maybe(key, |subject| is_set(subject).then_some(true))
    }

    pub fn list<I: IntoIterator<Item: Typed>>(
        &mut self,
        form: Form,
        key: &'static str,
        get: impl FnOnce(T) -> I,
    ) -> &mut Self {
        match self.subject {
            Some(subject) => self.fields.many(form, key, get(subject).into_iter()),
            None => self.fields.declare(key, self.is_certain, list_schema::<I::Item>),
        }
        self
    }

    /// Adds a list with a key, if there is one.
    pub fn maybe_list<I: IntoIterator<Item: Typed>>(
        &mut self,
        form: Form,
        key: &'static str,
        get: impl FnOnce(T) -> Option<I>,
    ) -> &mut Self {
        match self.subject.map(get) {
            Some(Some(items)) => self.fields.many(form, key, items.into_iter()),
            Some(None) => {}
            None => self.fields.declare(key, false, list_schema::<I::Item>),
        }
        self
    }

    /// Adds the fields of a part that every subject has.
    #[inline]
    pub fn part<U: Copy>(
        &mut self,
        get: impl FnOnce(T) -> U,
        describe: impl FnOnce(&mut Outline<U, F>),
    ) -> &mut Self {
        let Self { is_certain, locale, .. } = *self;
        let subject = self.subject.map(get);
        describe(&mut Outline { subject, is_certain, fields: self.fields, locale });
        self
    }

    /// Adds the fields of a part, if the subject has it.
    #[inline]
    pub fn maybe_part<U: Copy>(
        &mut self,
        get: impl FnOnce(T) -> Option<U>,
        describe: impl FnOnce(&mut Outline<U, F>),
    ) -> &mut Self {
        let subject = match self.subject.map(get) {
            Some(None) => return self,
            part => part.flatten(),
        };
        let locale = self.locale;
        describe(&mut Outline { subject, is_certain: false, fields: self.fields, locale });
        self
    }

    /// Adds keys that depend on the subject. `known` has every such key, with its schema.
    pub fn pairs<V: Typed>(
        &mut self,
        get: impl FnOnce(T) -> Vec<(&'static str, V)>,
        known: impl FnOnce() -> Vec<(&'static str, Json)>,
    ) -> &mut Self {
        match self.subject {
            Some(subject) => {
                for (key, value) in get(subject) {
                    self.fields.one(Form::Keyed, key, value.value());
                }
            }
            None => {
                for (key, schema) in known() {
                    self.fields.declare(key, false, || schema);
                }
            }
        }
        self
    }
}

fn list_schema<V: Typed>() -> Json {
    json!({ "type": "array", "items": V::schema() })
}
