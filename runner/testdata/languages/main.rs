use std::io::Read;
use std::{env, fs, io, ptr};

const MIB: usize = 1 << 20;

fn deep(n: usize) -> usize {
    let below = if n == 0 { 0 } else { deep(n - 1) + 1 };
    unsafe { ptr::read_volatile(&below) }
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let mut text = String::new();
    if args.len() > 2 {
        text = fs::read_to_string(&args[1]).unwrap();
    } else {
        io::stdin().read_to_string(&mut text).unwrap();
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut n: usize = words[1].parse().unwrap();
    let mut kept = vec![Vec::new(); 1000];
    match words[0] {
        "deep" => n = deep(n),
        "block" => kept[0] = vec![1u8; n * MIB],
        "crash" => panic!(),
        "hoard" => (0..n).for_each(|i| kept[i] = vec![1; MIB]),
        "litter" => (0..n).for_each(|i| kept[i % 64] = vec![1; MIB]),
        _ => {}
    }
    eprintln!("{:p}", kept.as_ptr());
    if args.len() > 2 {
        fs::write(&args[2], format!("{}\n", n)).unwrap();
    } else {
        println!("{}", n);
    }
}
