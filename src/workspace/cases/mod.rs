pub mod case;
pub mod case_file;
pub mod case_folder;
mod case_pairs;
pub mod case_writer;
pub mod found;
mod function_case;
pub mod generated;
pub mod matching;
#[cfg(test)]
mod round_trip;
mod values;
