fn fibonacci(n) { if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) } }
print(fibonacci(21));

let numbers = [];
for i in 0..400 { numbers.push(i * 7919 % 1009); }
for i in 1..numbers.len() {
    let j = i;
    let moved = numbers[i];
    while j > 0 && numbers[j - 1] > moved { numbers[j] = numbers[j - 1]; j -= 1; }
    numbers[j] = moved;
}
print(numbers.filter(|n| n % 2 == 0).map(|n| n * n).reduce(|sum, n| sum + n, 0));

let counts = #{};
for i in 0..10000 {
    let word = `w${i * i % 97}`;
    if word in counts { counts[word] += 1; } else { counts[word] = 1; }
}
print(counts.len());

let ball = #{ height: 10.0, speed: 0.0 };
for tick in 0..15000 {
    ball.speed -= 0.098;
    ball.height += ball.speed * 0.01;
    if ball.height < 0.0 { ball.speed = -ball.speed * 0.9; ball.height = 0.0; }
}
print(ball.height);
