fn distance(first, second) {
    let above = [];
    for j in 0..=second.len() { above.push(j); }
    for (a, i) in first.chars() {
        let row = [i + 1];
        for (b, j) in second.chars() {
            row.push(min(min(above[j + 1], row[j]) + 1, above[j] + if a == b { 0 } else { 1 }));
        }
        above = row;
    }
    above[-1]
}
let words = "profile guided layout frees registers and gives every opcode its own dispatch".split(" ");
let total = 0;
for round in 0..4 { for first in words { for second in words { total += distance(first + round, second); } } }
print(total);
