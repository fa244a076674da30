//! The committed header is what cbindgen makes. `SNAPSHOTS=overwrite cargo test -p manasolve-capi` renews it.

#[test]
fn the_header_is_current() {
    let folder = env!("CARGO_MANIFEST_DIR");
    let config = cbindgen::Config::from_file(format!("{folder}/cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(format!("{folder}/src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    snapbox::assert_data_eq!(
        String::from_utf8(header).unwrap(),
        snapbox::file!["../include/manasolve.h": Text].raw()
    );
}
