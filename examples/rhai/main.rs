//! Runs a Rhai script. The seed is fixed, so that instruction counts repeat.
fn main() -> Result<(), Box<rhai::EvalAltResult>> {
    rhai::config::hashing::set_hashing_seed(Some([1, 2, 3, 4])).unwrap();
    rhai::Engine::new().run_file(std::env::args().nth(1).expect("a script").into())
}
