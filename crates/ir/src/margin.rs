//! What a mail client, a code viewer or a build log puts before every line: `> `, `12 | `, a time.

/// The margin of one line, used as the pattern for the lines after it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Margin<'a>(&'a [u8]);

impl<'a> Margin<'a> {
    /// The margin at the start of `line`. It is empty for a line that is only indented.
    pub(crate) fn of(line: &'a [u8]) -> Self {
        let mut end = 0;
        for (index, &byte) in line.iter().enumerate() {
            let in_timestamp = index > 0 && line[index - 1].is_ascii_digit();
            match byte {
                b' ' | b'\t' => {}
                b'0'..=b'9' | b'>' | b'|' | b':' | b'+' => end = index + 1,
                b'-' | b'.' | b'T' | b'Z' if in_timestamp => end = index + 1,
                _ => break,
            }
        }
        Self(&line[..end])
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The length of this margin on `line`, where numbers and spacing may differ; 0 if it has none.
    pub(crate) fn width_on(self, line: &[u8]) -> usize {
        let (mut pattern, mut rest) = (self.0, line);
        loop {
            pattern = skip(pattern, is_blank);
            let Some(&expected) = pattern.first() else { return line.len() - rest.len() };
            rest = skip(rest, is_blank);
            (pattern, rest) = match rest.first() {
                Some(found) if found.is_ascii_digit() && expected.is_ascii_digit() => {
                    (skip(pattern, u8::is_ascii_digit), skip(rest, u8::is_ascii_digit))
                }
                Some(&found) if found == expected => (&pattern[1..], &rest[1..]),
                _ => return 0,
            };
        }
    }
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn skip(bytes: &[u8], wanted: fn(&u8) -> bool) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| wanted(byte)).count()..]
}
