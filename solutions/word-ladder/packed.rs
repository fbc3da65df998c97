//! Packed: hold each word in one integer, and chain together the words that agree outside a pair
//! of positions. A word's neighbours then lie on a few short chains, where an XOR picks them out.
//!
//! Improves on `bidirectional.rs` by making an index cheap enough to repay its cost: no string is
//! hashed, nothing is allocated for a word, and the inner loops have no branch to mispredict.
//! Time O(26²·N·L) at worst, space O(N·L).

use crate::trace;
use std::{array, mem};

/// Words are expanded this many at a time, so that their chains' cache misses overlap.
const BATCH: usize = 32;
/// Within a pair of positions a word matches itself, 25 words for each, and a copy of each end.
const MAX_MATCHES: usize = 1 + 2 * 25 + 2;
const END_OF_CHAIN: u32 = u32::MAX;

/// The sides that have reached a word, as bits.
type Sides = u8;
const NEITHER: Sides = 0;
const BEGIN: Sides = 1;
const END: Sides = 2;

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    trace::start!(end_word);
    // With the length a constant, packing is a load or two and the loops over pairs unroll.
    let search = match begin_word.len() {
        1 => Index::<1, 1>::search,
        2 => Index::<2, 1>::search,
        3 => Index::<3, 2>::search,
        4 => Index::<4, 2>::search,
        5 => Index::<5, 3>::search,
        6 => Index::<6, 3>::search,
        7 => Index::<7, 4>::search,
        8 => Index::<8, 4>::search,
        9 => Index::<9, 5>::search,
        10 => Index::<10, 5>::search,
        length => panic!("words have 1 to 10 letters, not {length}"),
    };
    search(begin_word, end_word, word_list)
}

/// Words of `L` letters, each on one chain for each of `PAIRS` pairs of positions.
/// Wildcard buckets would need twice as many chains, and halves of words far longer ones.
struct Index<const L: usize, const PAIRS: usize> {
    nodes: Vec<Node<PAIRS>>,
    /// A hash table of each chain's first node. Chains that collide are simply joined.
    heads: Vec<[u32; PAIRS]>,
}

struct Node<const PAIRS: usize> {
    word: u64,
    next: [u32; PAIRS],
    reached_from: Sides,
}

/// A word that is being expanded, and a node on one of its chains.
#[derive(Clone, Copy, Default)]
struct Cursor {
    word: u64,
    node: u32,
}

impl<const L: usize, const PAIRS: usize> Index<L, PAIRS> {
    /// Whole bytes where they fit. The low six bits are enough to tell letters apart.
    const LETTER_BITS: usize = if L <= 8 { 8 } else { 6 };
    const LETTER_MASK: u64 = (1 << Self::LETTER_BITS) - 1;

    fn search(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
        let (begin, end) = (Self::pack(begin_word), Self::pack(end_word));
        let mut index = Self::new(word_list, [begin, end]);
        index.mark(begin, BEGIN);
        index.mark(end, END);

        let mut buffer = [Cursor::default(); BATCH * MAX_MATCHES + 1];
        let mut growing = (BEGIN, vec![begin]);
        let mut waiting = (END, vec![end]);
        let mut length = 1;
        while !growing.1.is_empty() {
            if growing.1.len() > waiting.1.len() {
                mem::swap(&mut growing, &mut waiting);
            }
            let (side, frontier) = &mut growing;
            for batch in mem::take(frontier).chunks(BATCH) {
                for &word in batch {
                    trace::expand!(Self::unpack(word));
                }
                for pair in 0..PAIRS {
                    let matches = index.find_matches(batch, pair, &mut buffer);
                    if index.visit(matches, *side, frontier) {
                        return length + 1;
                    }
                }
            }
            length += 1;
        }
        0
    }

    fn new(word_list: &[String], ends: [u64; 2]) -> Self {
        // Words share chains, so half as many slots as words is plenty, and kinder to the cache.
        let slots = (word_list.len() / 2).next_power_of_two();
        let mut heads = vec![[END_OF_CHAIN; PAIRS]; slots];
        let mut nodes = Vec::with_capacity(word_list.len() + ends.len());
        // One `extend` of known length checks the capacity once, where `push` would for each word.
        let listed = word_list.iter().map(|word| Self::pack(word)).enumerate();
        let table = heads.as_mut_slice();
        nodes.extend(listed.map(move |(node, word)| Self::link(table, word, node)));
        for word in ends {
            nodes.push(Self::link(&mut heads, word, nodes.len()));
        }
        Self { nodes, heads }
    }

    /// Makes a word's node, and puts it at the front of each of its chains.
    #[inline(always)]
    fn link(heads: &mut [[u32; PAIRS]], word: u64, node: usize) -> Node<PAIRS> {
        let next = array::from_fn(|pair| {
            trace::candidate!();
            let slot = Self::slot(word, pair, heads.len());
            mem::replace(&mut heads[slot][pair], node as u32)
        });
        Node {
            word,
            next,
            reached_from: NEITHER,
        }
    }

    /// Marks every copy of an end word, since the dictionary may hold it too.
    fn mark(&mut self, word: u64, side: Sides) {
        let mut next = self.head(word, 0);
        while let Some(node) = self.nodes.get_mut(next as usize) {
            if node.word == word {
                node.reached_from = side;
            }
            next = node.next[0];
        }
    }

    /// Finds the nodes that differ from a word of `batch` in at most one position of `pair`.
    ///
    /// Whether a node matches, or ends its chain, is too random to predict. So each item is
    /// always written, and kept by moving a count past it.
    fn find_matches<'a>(
        &self,
        batch: &[u64],
        pair: usize,
        matches: &'a mut [Cursor],
    ) -> &'a [Cursor] {
        // The chains take turns, so that a step never waits for the load just before it.
        let mut ring = [Cursor::default(); BATCH];
        for (cursor, &word) in ring.iter_mut().zip(batch) {
            let node = self.head(word, pair);
            *cursor = Cursor { word, node };
        }
        let (mut front, mut back) = (0, batch.len());
        let [first, second] = Self::positions(pair);
        let mut kept = 0;
        while front != back {
            trace::candidate!();
            let cursor = ring[front % BATCH];
            front += 1;
            let Node { word, next, .. } = &self.nodes[cursor.node as usize];

            ring[back % BATCH] = Cursor {
                node: next[pair],
                ..cursor
            };
            back += usize::from(next[pair] != END_OF_CHAIN);

            let difference = word ^ cursor.word;
            matches[kept] = cursor;
            kept += usize::from((difference & !first == 0) | (difference & !second == 0));
        }
        &matches[..kept]
    }

    /// Adds the unreached matches to `frontier`, and says whether one belongs to the other side.
    fn visit(&mut self, matches: &[Cursor], side: Sides, frontier: &mut Vec<u64>) -> bool {
        let mut kept = frontier.len();
        frontier.resize(kept + matches.len(), 0);
        for cursor in matches {
            let node = &mut self.nodes[cursor.node as usize];
            let is_new = node.reached_from == NEITHER;
            node.reached_from |= side;
            if node.reached_from == BEGIN | END {
                trace::found!(Self::unpack(cursor.word), Self::unpack(node.word));
                return true;
            }
            if is_new {
                trace::discover!(Self::unpack(node.word), Self::unpack(cursor.word));
            }
            frontier[kept] = node.word;
            kept += usize::from(is_new);
        }
        frontier.truncate(kept);
        false
    }

    fn head(&self, word: u64, pair: usize) -> u32 {
        self.heads[Self::slot(word, pair, self.heads.len())][pair]
    }

    /// Fibonacci hashing of the letters outside `pair`: the product's top bits choose the slot.
    fn slot(word: u64, pair: usize, slots: usize) -> usize {
        let [first, second] = Self::positions(pair);
        let hash = (word & !(first | second)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * slots as u128) >> 64) as usize
    }

    /// The bits of a pair's two letters. They lie far apart, since English words that share a
    /// whole beginning or ending are many, and would make long chains.
    fn positions(pair: usize) -> [u64; 2] {
        [pair, pair + PAIRS].map(|position| Self::LETTER_MASK << (position * Self::LETTER_BITS))
    }

    fn pack(word: &str) -> u64 {
        word.as_bytes()[..L].iter().rfold(0, |packed, &letter| {
            (packed << Self::LETTER_BITS) | (u64::from(letter) & Self::LETTER_MASK)
        })
    }

    /// Only the trace needs the letters back. Every lowercase letter has the bits 0x60 set.
    fn unpack(word: u64) -> Vec<u8> {
        let letter = |position| (word >> (position * Self::LETTER_BITS)) & Self::LETTER_MASK;
        (0..L)
            .map(|position| letter(position) as u8 | 0x60)
            .collect()
    }
}
