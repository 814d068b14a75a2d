fn main() {
    let input: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers: Vec<i32> = input.split_whitespace().skip(1).map(|word| word.parse::<i32>().unwrap().min(1000000)).collect();
    numbers.sort();
    println!("{}", numbers[numbers.len() / 2]);
}
