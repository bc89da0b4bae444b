fn main() {
    // The theme is embedded by a macro that Cargo can't see through.
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=site-assets");
}
