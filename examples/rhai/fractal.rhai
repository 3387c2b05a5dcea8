let inside = 0;
for row in 0..40 {
    for column in 0..60 {
        let cx = column.to_float() / 20.0 - 2.0;
        let cy = row.to_float() / 20.0 - 1.0;
        let x = 0.0;
        let y = 0.0;
        let steps = 0;
        while steps < 50 && x * x + y * y < 4.0 {
            let next = x * x - y * y + cx;
            y = 2.0 * x * y + cy;
            x = next;
            steps += 1;
        }
        if steps == 50 { inside += 1; }
    }
}
print(inside);
