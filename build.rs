//! The bundled problems are embedded in the binary, so a new file among them needs a new build.

fn main() {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=solutions");
}
