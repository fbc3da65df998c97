pub mod case;
pub mod case_file;
pub mod case_folder;
mod case_pairs;
pub mod case_writer;
mod function_case;
pub mod generated;
#[cfg(test)]
mod round_trip;
mod values;
