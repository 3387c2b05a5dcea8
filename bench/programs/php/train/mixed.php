<?php
// What micro_bench.php leaves out: arithmetic, arrays, strings, closures and the library.
abstract class Account {
    protected array $entries = [];
    public function __construct(public readonly string $owner) {}
    abstract protected function fee(int $amount): float;
    public function post(int $amount): static {
        if ($amount % 97 === 0) throw new RangeException("$this->owner cannot post $amount");
        $this->entries[] = ['amount' => $amount, 'fee' => $this->fee($amount)];
        return $this;
    }
    public function balance(): float {
        $sum = 0.0;
        foreach ($this->entries as $entry) $sum += $entry['amount'] - $entry['fee'];
        return $sum;
    }
}

class Current extends Account {
    protected function fee(int $amount): float { return $amount > 500 ? 1.5 : 0.25; }
}

class Savings extends Account {
    protected function fee(int $amount): float { return $amount / 200; }
}

function choose($n, $k) {
    return $k == 0 || $k >= $n ? 1 : choose($n - 1, $k - 1) + choose($n - 1, $k);
}

function collatz(int $n): Generator {
    for (; $n != 1; $n = $n & 1 ? 3 * $n + 1 : $n >> 1) yield $n;
}

function integrate($steps) {
    $x = 1.0;
    $speed = 0.0;
    for ($i = 0; $i < $steps; $i++) {
        $speed = $speed - ($x * 0.9 + $speed * 0.001) * 0.01;
        $x = $x + $speed * 0.01;
        if ($x * $x > 4.0) break;
    }
    return $x;
}

function common_length($a, $b) {
    $table = array_fill(0, strlen($a) + 1, array_fill(0, strlen($b) + 1, 0));
    for ($i = 1; $i <= strlen($a); $i++)
        for ($j = 1; $j <= strlen($b); $j++)
            $table[$i][$j] = $a[$i - 1] === $b[$j - 1] ? $table[$i - 1][$j - 1] + 1
                                                       : max($table[$i - 1][$j], $table[$i][$j - 1]);
    return $table[strlen($a)][strlen($b)];
}

function insertion_sort(array &$items) {
    for ($i = 1, $n = count($items); $i < $n; $i++) {
        $item = $items[$i];
        for ($j = $i; $j > 0 && $items[$j - 1] > $item; $j--) $items[$j] = $items[$j - 1];
        $items[$j] = $item;
    }
}

function summarise(string $text): string {
    preg_match_all('/[a-z]+/i', $text, $found);
    $counts = [];
    foreach ($found[0] as $word) {
        $word = strtolower($word);
        if (isset($counts[$word])) $counts[$word]++;
        else $counts[$word] = 1;
    }
    uasort($counts, fn($a, $b) => $b - $a);
    $lines = '';
    foreach (json_decode(json_encode($counts), true) as $word => $count)
        $lines .= sprintf("%-12s %d\n", substr(ucfirst($word), 0, 12), $count);
    return implode(',', array_filter(array_map('trim', explode("\n", $lines)), fn($l) => $l !== ''));
}

$text = file_get_contents("$argv[2]/CODING_STANDARDS.md");
for ($turn = 0; $turn < $argv[1]; $turn++) {
    $accounts = [];
    $refused = 0;
    for ($i = 1; $i < 8000; $i++) {
        $owner = 'owner' . $i % 50;
        $accounts[$owner] ??= $i % 3 ? new Current($owner) : new Savings($owner);
        try {
            $accounts[$owner]->post($i * 31 % 1000);
        } catch (RangeException) {
            $refused++;
        }
    }
    $lengths = [];
    for ($n = 1; $n < 400; $n++) $lengths[] = iterator_count(collatz($n + $turn));
    insertion_sort($lengths);
    echo array_sum(array_map(fn($account) => $account->balance(), $accounts)), " $refused ",
        end($lengths), ' ', choose(17, 8), ' ', integrate(40000), ' ',
        common_length(substr($text, 0, 200), substr($text, 300 + $turn, 200)), ' ',
        md5(summarise($text) . summarise(strrev($text))), "\n";
}
