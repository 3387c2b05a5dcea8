fn place(rows, size) {
    if rows.len() == size { return 1; }
    let found = 0;
    for row in 0..size {
        let is_free = true;
        for column in 0..rows.len() {
            let other = rows[column];
            if other == row || abs(other - row) == rows.len() - column { is_free = false; break; }
        }
        if is_free { found += place(rows + [row], size); }
    }
    found
}
print(place([], 7));
