mod faults;
mod reading;
