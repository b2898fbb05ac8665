//! The macros that are computed: `__LINE__`, `__DATE__`, the `__has_*` family and their kin.

use std::{os::unix::ffi::OsStrExt, path::Path, rc::Rc};

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use chrono::DateTime;

use super::{Preprocessor, Step, Token, TokenKind, definition::Macro};
use crate::{diagnostics, literal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum Builtin {
    #[strum(serialize = "__LINE__")]
    Line,
    #[strum(serialize = "__FILE__")]
    File,
    #[strum(serialize = "__FILE_NAME__")]
    FileName,
    #[strum(serialize = "__BASE_FILE__")]
    BaseFile,
    #[strum(serialize = "__INCLUDE_LEVEL__")]
    IncludeLevel,
    #[strum(serialize = "__COUNTER__")]
    Counter,
    #[strum(serialize = "__DATE__")]
    Date,
    #[strum(serialize = "__TIME__")]
    Time,
    #[strum(serialize = "__TIMESTAMP__")]
    Timestamp,
    #[strum(serialize = "__has_include")]
    HasInclude,
    #[strum(serialize = "__has_include_next")]
    HasIncludeNext,
    #[strum(serialize = "__has_embed")]
    HasEmbed,
    #[strum(serialize = "__has_builtin")]
    HasBuiltinFunction,
    #[strum(serialize = "__has_attribute")]
    HasAttribute,
    #[strum(serialize = "__has_c_attribute")]
    HasCAttribute,
    #[strum(serialize = "__has_declspec_attribute")]
    HasDeclspecAttribute,
    #[strum(serialize = "__has_feature")]
    HasFeature,
    #[strum(serialize = "__has_extension")]
    HasExtension,
    #[strum(serialize = "__has_warning")]
    HasWarning,
    #[strum(serialize = "__is_identifier")]
    IsIdentifier,
    #[strum(serialize = "__building_module")]
    BuildingModule,
    /// Stays as it is until it reaches the output, so that an unused argument has no effect.
    #[strum(serialize = "_Pragma")]
    Pragma,
}

impl Preprocessor<'_> {
    pub(super) fn define_builtins(&mut self) {
        for builtin in Builtin::iter() {
            let name = self.spellings.intern(<&str>::from(builtin).as_bytes());
            self.macros
                .set(name, Some(Rc::new(Macro { builtin: Some(builtin), ..Macro::default() })));
        }
    }

    /// The time of translation, in UTC.
    fn formatted_time(&self, format: &str) -> Vec<u8> {
        const LAST_SECOND_OF_9999: u64 = 253_402_300_799;
        let seconds = self.options.time.min(LAST_SECOND_OF_9999) as i64;
        let time = DateTime::from_timestamp(seconds, 0).unwrap_or_default();
        time.format(format).to_string().into_bytes()
    }

    pub(super) fn expand_builtin(&mut self, builtin: Builtin, name: Token) -> Step<Token> {
        // As in clang, a use that spans lines stands on its last.
        let place = self.sources.user_span(name.span).after();
        let text = match builtin {
            Builtin::File => self.mapped_path(self.sources.location(place).path),
            Builtin::FileName => {
                let path = self.sources.location(place).path;
                path.file_name().unwrap_or(path.as_os_str()).as_bytes().to_vec()
            }
            Builtin::BaseFile => self.mapped_path(self.main_path),
            Builtin::Date => self.formatted_time("%b %e %Y"),
            Builtin::Time => self.formatted_time("%T"),
            Builtin::Timestamp => self.formatted_time("%a %b %e %T %Y"),
            Builtin::Pragma => {
                return Ok(Token { flags: name.flags | super::TokenFlags::NEVER_EXPANDS, ..name });
            }
            Builtin::Line => return Ok(self.make_number(self.sources.location(place).line, name)),
            Builtin::IncludeLevel => return Ok(self.make_number(self.includers.len() as u32, name)),
            Builtin::Counter => {
                self.counter += 1;
                return Ok(self.make_number(self.counter - 1, name));
            }
            question => {
                self.expect(b'(', &name)?;
                let answer = self.answer(question, &name)?;
                return Ok(self.make_number(answer, name));
            }
        };
        Ok(self.make_token(TokenKind::String, &literal::escape(&text), name))
    }

    /// Reads the operand of a `__has_*` question, with its closing parenthesis.
    fn answer(&mut self, question: Builtin, name: &Token) -> Step<u32> {
        let capabilities = self.capabilities;
        let answer = match question {
            Builtin::HasEmbed => return self.has_embed(),
            Builtin::HasCAttribute => return self.has_c_attribute(name),
            Builtin::HasInclude | Builtin::HasIncludeNext => {
                self.has_include(question == Builtin::HasIncludeNext)?
            }
            Builtin::HasAttribute => {
                let operand = self.next_expanded()?;
                capabilities.has_attribute(bare(self.operand_name(&operand, name)?))
            }
            Builtin::HasWarning => {
                let operand = self.next_expanded()?;
                let flag = self.string_value(&[operand], name.span)?;
                let flag = String::from_utf8_lossy(&flag);
                flag.strip_prefix("-W").is_some_and(diagnostics::is_warning_name)
            }
            Builtin::IsIdentifier => {
                let operand = self.next_unexpanded()?;
                operand.kind == TokenKind::Identifier
                    && !capabilities.is_keyword(&self.spellings.text(operand.spelling))
            }
            _ => {
                let operand = self.next_unexpanded()?;
                let operand = self.operand_name(&operand, name)?;
                let has_feature = || capabilities.has_feature(bare(operand));
                match question {
                    Builtin::HasBuiltinFunction => capabilities.has_builtin(operand),
                    Builtin::HasFeature => has_feature(),
                    Builtin::HasExtension => {
                        has_feature() || capabilities.has_extension(bare(operand))
                    }
                    _ => false,
                }
            }
        };
        self.expect(b')', name)?;
        Ok(answer.into())
    }

    fn has_c_attribute(&mut self, question: &Token) -> Step<u32> {
        let first = self.next_expanded()?;
        let first = bare(self.operand_name(&first, question)?);
        let next = self.next_expanded()?;
        if !self.is(&next, "::") {
            self.require(&next, b')', question)?;
            return Ok(self.capabilities.c_attribute_version(None, first));
        }
        let second = self.next_expanded()?;
        let second = bare(self.operand_name(&second, question)?);
        self.expect(b')', question)?;
        Ok(self.capabilities.c_attribute_version(Some(first), second))
    }

    fn operand_name(&mut self, operand: &Token, question: &Token) -> Step<&'static str> {
        if operand.kind != TokenKind::Identifier {
            let question = self.spellings.text(question.spelling);
            return self.fail(operand.span, format!("'{question}' needs a name in parentheses"));
        }
        Ok(self.spellings.symbol(operand.spelling).as_str())
    }

    fn mapped_path(&self, path: &Path) -> Vec<u8> {
        let path = path.as_os_str().as_bytes();
        let mapped = self.options.prefix_map.iter().rev().find_map(|(old, new)| {
            let rest = path.strip_prefix(old.as_os_str().as_bytes())?;
            Some([new.as_os_str().as_bytes(), rest].concat())
        });
        mapped.unwrap_or_else(|| path.to_vec())
    }
}

/// `name` for both `name` and `__name__`.
pub fn bare(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}
