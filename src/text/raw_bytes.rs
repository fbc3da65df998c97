//! Holds any bytes in a `String` and gives them back unchanged, so that a source in an old encoding
//! can be searched, edited and stored in JSON like any other.
//!
//! A byte that is not UTF-8 becomes one of the last 256 private-use characters.

const FIRST_STAND_IN: u32 = 0x10_fe00;

fn byte_for(letter: char) -> Option<u8> {
    u8::try_from(u32::from(letter).checked_sub(FIRST_STAND_IN)?).ok()
}

fn stand_in(byte: u8) -> char {
    char::from_u32(FIRST_STAND_IN + u32::from(byte)).expect("these are all characters")
}

pub fn is_stand_in(letter: char) -> bool {
    byte_for(letter).is_some()
}

pub fn to_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            // A file that really has such a character must get it back too.
            match is_stand_in(letter) {
                true => text.extend(letter.to_string().bytes().map(stand_in)),
                false => text.push(letter),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(stand_in));
    }
    text
}

pub fn from_text(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match byte_for(letter) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

/// The text as a person is shown it.
pub fn readable(text: &str) -> String {
    text.replace(is_stand_in, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_back() {
        let every_byte: Vec<u8> = (0..=255).collect();
        for bytes in [&every_byte, "é\u{10fe41}你".as_bytes(), b"\xf4\x8f\xb9"] {
            assert_eq!(from_text(&to_text(bytes)), bytes);
        }
        assert_eq!(readable(&to_text(b"caf\xe9")), "caf\u{fffd}");
    }
}
