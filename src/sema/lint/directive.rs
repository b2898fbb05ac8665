//! Reads the formats of `printf` and `scanf`.

/// One `%` directive.
pub struct Directive<'f> {
    pub text: &'f [u8],
    /// The argument that it names, as `%2$d` does, counted from zero.
    pub position: Option<usize>,
    flags: &'f [u8],
    /// The width and the precision.
    amounts: &'f [u8],
    pub size: &'f [u8],
    pub conversion: u8,
}

impl Directive<'_> {
    /// For `printf`, each takes an `int`; for `scanf`, one means that nothing is stored.
    pub fn stars(&self) -> usize {
        self.amounts.iter().filter(|&&byte| byte == b'*').count()
    }

    /// Zero if it has none.
    fn width(&self) -> u64 {
        number(self.amounts).into()
    }

    /// What is wrong with the parts between the `%` and the size.
    pub fn complaint(&self, is_scanf: bool) -> Option<String> {
        let has = |flag| self.flags.contains(&flag);
        let lacks_meaning = |users: &[u8]| {
            !b"aAeEfFgG".contains(&self.conversion) && !users.contains(&self.conversion)
        };
        let idle = match () {
            _ if is_scanf => {
                return (has(b'0') && self.width() == 0).then(|| "a width of zero".into());
            }
            _ if self.amounts.contains(&b'.') && lacks_meaning(b"bBdiouxXsSp") => {
                return Some("the precision".into());
            }
            _ if has(b'#') && lacks_meaning(b"bBoxXm") => '#',
            _ if has(b'0') && (has(b'-') || lacks_meaning(b"bBdiouxX")) => '0',
            _ if has(b'+') && lacks_meaning(b"di") => '+',
            _ if has(b' ') && (has(b'+') || lacks_meaning(b"di")) => ' ',
            _ => return None,
        };
        Some(format!("the flag '{idle}'"))
    }
}

/// The number that `text` starts with.
fn number(text: &[u8]) -> u32 {
    let digits = text.iter().map_while(|&byte| char::from(byte).to_digit(10));
    digits.fold(0, |number: u32, digit| number.saturating_mul(10).saturating_add(digit))
}

/// For each argument that `scanf` stores to, the most bytes of a string that has a limit.
pub fn scanned_sizes(format: &[u8]) -> Option<Vec<Option<u64>>> {
    let all = directives(format).filter(|all| all.iter().all(|it| it.position.is_none()))?;
    let stored = all.into_iter().filter(|it| it.stars() == 0 && it.conversion != b'%');
    let size = |it: Directive| match (it.conversion, it.size, it.width()) {
        (b's' | b'[', b"", width @ 1..) => Some(width + 1),
        (b'c', b"", width) => Some(width),
        _ => None,
    };
    Some(stored.map(size).collect())
}

/// The fewest bytes that `printf` writes for a format.
pub fn least_printed(format: &[u8]) -> Option<u64> {
    let mut bytes = format.len() as u64;
    for directive in directives(format)? {
        let (Directive { text, conversion, .. }, width) = (&directive, directive.width());
        let may_be_empty = matches!(conversion, b's' | b'n' | b'm') || text.contains(&b'.');
        bytes = bytes - text.len() as u64 + width.max((!may_be_empty).into());
    }
    Some(bytes)
}

/// Gives nothing for a format with numbered widths or with allocation, which is not checked.
pub fn directives(mut text: &[u8]) -> Option<Vec<Directive<'_>>> {
    let mut found = Vec::new();
    while let Some(start) = memchr::memchr(b'%', text) {
        text = &text[start..];
        let skip = |from: usize, among: &[u8]| {
            from + text[from..].iter().take_while(|byte| among.contains(byte)).count()
        };
        let (position, flags) = match skip(1, b"0123456789") {
            end if text.get(end) == Some(&b'$') => {
                (Some(number(&text[1..]).checked_sub(1)? as usize), end + 1)
            }
            _ => (None, 1),
        };
        let amounts = skip(flags, b"-+ #'I0");
        let size = skip(amounts, b"0123456789.*");
        let size_end = skip(size, b"hljztLq");
        let conversion = text.get(size_end).copied().unwrap_or(0);
        let mut end = text.len().min(size_end + 1);
        match (conversion, text.get(end)) {
            (b'$', _) | (b'm', Some(b's' | b'c' | b'[')) => return None,
            (b'[', next) => {
                let first = end + usize::from(next == Some(&b'^')) + 1;
                end = first + memchr::memchr(b']', text.get(first..)?)? + 1;
            }
            _ => {}
        }
        found.push(Directive {
            text: &text[..end],
            position,
            flags: &text[flags..amounts],
            amounts: &text[amounts..size],
            size: &text[size..size_end],
            conversion,
        });
        text = &text[end..];
    }
    Some(found)
}
